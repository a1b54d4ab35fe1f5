package history

import (
	"fmt"

	"github.com/apache/arrow-go/v18/arrow"
)

// Scope is the part of a history that a report is about: a term, some groups, or both. The zero value is all of it.
type Scope struct {
	// From is the term's first day. It ends with the history.
	From   *arrow.Date32
	Groups []string
}

// IsWhole reports whether the scope leaves nothing out.
func (s Scope) IsWhole() bool { return s.From == nil && len(s.Groups) == 0 }

// Within selects a scope of a whole history. Unlike other selections, the result can be set against the rest.
func (l *Log) Within(scope Scope) *Log {
	if scope.IsWhole() {
		return l
	}
	var keep func(int) bool
	if len(scope.Groups) > 0 {
		keep = l.Having(Group, scope.Groups...)
	}
	part := l.Select(Period{From: scope.From}, keep)
	part.Scope = scope
	return part
}

// Whole is the history that Within took the log from, or else the log itself.
func (l *Log) Whole() *Log {
	for l.parent != nil && !l.Scope.IsWhole() {
		l = l.parent
	}
	return l
}

// AllTime is the log with what its groups did before its term.
func (l *Log) AllTime() *Log {
	if l.Scope.From == nil {
		return l
	}
	return l.Whole().Within(Scope{Groups: l.Scope.Groups})
}

// Everyone is the log with what the other groups did in its term.
func (l *Log) Everyone() *Log {
	if len(l.Scope.Groups) == 0 {
		return l
	}
	return l.Whole().Within(Scope{From: l.Scope.From})
}

// SomeGroups is a sentence on the groups that there are, for whoever named another.
func (l *Log) SomeGroups() string {
	const most = 10
	known := l.Dictionaries[Group]
	return fmt.Sprintf("The exports have %d, such as %.60q.", len(known), known[:min(len(known), most)])
}
