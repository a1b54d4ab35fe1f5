package run

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/zeebo/xxh3"

	"example.com/pipeline/history"
)

// isWeekly reports whether the job is the report on all there is. Any other gets a folder of its own, and tells nobody.
func (j Job) isWeekly() bool { return j.AsOf.IsZero() && j.Scope.IsWhole() }

func (j Job) title() string {
	if groups := j.Scope.Groups; len(groups) > 0 {
		return j.Settings.Title + ": " + strings.Join(groups, ", ")
	}
	return j.Settings.Title
}

var notPlain = regexp.MustCompile(`[^a-z0-9]+`)

// folderName is like from-2025-01-06-as-of-2025-03-01-group-7b. Groups are users' text, so a name that is not plain is
// simplified, and a hash then keeps it from others.
func (j Job) folderName() string {
	const longest = 40
	var parts []string
	if from := j.Scope.From; from != nil {
		parts = append(parts, "from-"+from.FormattedString())
	}
	if !j.AsOf.IsZero() {
		parts = append(parts, "as-of-"+j.AsOf.Format(time.DateOnly))
	}
	if groups := j.Scope.Groups; len(groups) > 0 {
		plain := notPlain.ReplaceAllString(strings.ToLower(strings.Join(groups, "-")), "-")
		if len(plain) > longest || slices.ContainsFunc(groups, notPlain.MatchString) {
			plain = fmt.Sprintf("%.*s-%08x", longest, plain, uint32(xxh3.HashString(strings.Join(groups, "\x00"))))
		}
		parts = append(parts, "group-"+plain)
	}
	return strings.Join(parts, "-")
}

// narrow selects the job's scope, and refuses one that has no attempts.
func (j Job) narrow(log *history.Log) (*history.Log, error) {
	refuse := func(message string) (*history.Log, error) { return nil, &Failure{Code: Refused, Message: message} }
	known := log.Dictionaries[history.Group]
	for _, group := range j.Scope.Groups {
		if len(known) == 0 {
			return refuse("--group needs a column of groups, and the exports have none.\nName it with --column group=NAME.")
		}
		if !slices.Contains(known, group) {
			return refuse(fmt.Sprintf("no attempt is in the group %q.\n%s", group, log.SomeGroups()))
		}
	}
	if j.Scope.From != nil && !log.Attempts.Calendar.Dated {
		return refuse("--from needs dates, and the exports have none.\nName their column with --column start=NAME.")
	}
	part := log.Within(j.Scope)
	if part.Attempts.Len() == 0 {
		return refuse(fmt.Sprintf("there are no attempts from %s on; the last is of %s.\nGive --from an earlier date.",
			j.Scope.From.FormattedString(), part.AllTime().Attempts.Calendar.LastDay.FormattedString()))
	}
	return part, nil
}
