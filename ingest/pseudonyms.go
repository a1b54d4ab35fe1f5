package ingest

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/privacy"
	"example.com/pipeline/table"
)

// hideNames gives each file the name that the report shows, which is passed around: its own, unless that may hold a
// student's id. Where files are named for their students, those of students without attempts are too, so all are hidden.
func (r *reader) hideNames() {
	students := r.shared.Students.List()
	names := table.Map(r.inputs, func(in *input) string { return unescaped(in.Name) })
	distinctive := privacy.NewDistinctiveIDs(privacy.MaybeIn(students, names))
	namedForOwn := 0
	for _, in := range r.withAttempts() {
		if own := in.decoded.OnlyStudent; own >= 0 && privacy.NewIDs(slices.Values(students[own:own+1])).AreIn(unescaped(in.Name)) {
			if namedForOwn++; privacy.IsDistinctive(students[own]) {
				namedForOwn++ // one short id, as in week-7.csv, may be there by chance
			}
		}
	}
	for i, in := range r.inputs {
		name := names[i]
		if in.shownName = in.Name; namedForOwn > 1 || strings.Contains(name, "@") || distinctive.AreIn(name) {
			in.shownName = fmt.Sprintf("(file %d)", i+1)
		}
	}
	for i, e := range r.mergedAs {
		if slices.ContainsFunc(e.inputs, func(in *input) bool { return in.shownName != in.Name }) {
			e.name = fmt.Sprintf("(export %d)", i+1)
		}
	}
}

// hideOwnGroups puts together, under no one's name, the groups that bear the id of their only student.
func (r *reader) hideOwnGroups(groups, students []int32) {
	names, ids := r.shared.Dictionaries[history.Group].List(), r.shared.Students.List()
	hasOthers := make([]bool, len(names))
	for i, group := range groups {
		if group != history.None && !hasOthers[group] {
			hasOthers[group] = ids[r.merged.Students[students[i]]] != names[group]
		}
	}
	for group := range names {
		if !hasOthers[group] {
			names[group] = "(groups of one)"
		}
	}
}

// unescaped undoes the %40 of a partition's folder or a download.
func unescaped(name string) string {
	if plain, err := url.PathUnescape(name); err == nil {
		return plain
	}
	return name
}
