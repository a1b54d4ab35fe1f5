// Package history is what ingest hands to the later stages: the attempts as Arrow columns, the catalogue, and the account
// of every row read.
package history

import (
	"iter"
	"time"

	"github.com/apache/arrow-go/v18/arrow/array"
)

// Log is a practice system's merged history.
type Log struct {
	Attempts Attempts
	// Period is all time, unless Select has narrowed it.
	Period Period
	// Scope is what Within selected.
	Scope Scope
	// Students holds the ids, by the index that Attempts.Student uses: the order of first attempts.
	Students *array.String
	// Dictionaries holds the sorted values of each Text attribute, by the index that the attempts store.
	Dictionaries map[Attribute][]string
	Catalogue    Catalogue
	// Zone is the time zone of days and hours.
	Zone *time.Location
	// HasClock is false where the exports have no dates, or dates with no time of day.
	HasClock bool
	Files    []File
	Rejected []Rejection

	// Allocate, unless nil, gives memory to the copies that Until makes.
	Allocate Allocate

	// Where Select made the log, it holds these runs of the attempts of its parent.
	parent *Log
	runs   []run
}

// StudentIDs goes through the students' ids.
func (l *Log) StudentIDs() iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := 0; i < l.Students.Len() && yield(l.Students.Value(i)); i++ {
		}
	}
}
