package ingest

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"example.com/pipeline/history"
	"example.com/pipeline/ingest/internal/layout"
	"example.com/pipeline/ingest/internal/source"
	"example.com/pipeline/internal/privacy"
)

var (
	notInNames  = regexp.MustCompile(`[^\pL\d]+`)
	datedEnding = regexp.MustCompile(`_(19|20)\d\d[\d_]*$`)
)

// others names the tables that are not attempts for SQL, each from the newest export that has it.
func (r *reader) others() map[string]*input {
	others := map[string]*input{}
	for _, e := range r.exports {
		for _, in := range e.inputs {
			name := datedEnding.ReplaceAllString(strings.Trim(notInNames.ReplaceAllString(strings.ToLower(in.Stem), "_"), "_"), "")
			if in.role != history.RoleAttempts && in.Format != source.Unsupported && name != "" {
				others[name] = in
			}
		}
	}
	return others
}

// Others lists the names that ToParquet takes: feedback-2018-03-10.csv is feedback.
func (e *Exports) Others() []string { return slices.Sorted(maps.Keys(e.others)) }

// ToParquet types one of the Others, and returns the path of a Parquet file with it, which lasts until Close. Columns of ids
// stay text, so that they join with the attempts'. It also names the columns that hold students.
func (e *Exports) ToParquet(ctx context.Context, name string) (path string, students []string, err error) {
	in, known := e.others[name]
	switch {
	case !known:
		return "", nil, fmt.Errorf("the exports have no table %s", name)
	case in.unopened != nil:
		return "", nil, in.unopened
	}
	var ids []int
	for _, role := range []layout.Role{layout.Student, layout.Task, layout.ID, layout.Role(history.Group)} {
		ids = slices.Concat(ids, in.layout.Columns[role], in.layout.Rivals[role])
	}
	path, err = in.table.ToParquet(ctx, ids)
	return path, e.studentColumns(ctx, in), err
}

// studentColumns goes by the columns' names, and by first rows that are mostly ids too long to be there by chance.
func (e *Exports) studentColumns(ctx context.Context, in *input) (names []string) {
	named := slices.Concat(in.layout.Columns[layout.Student], in.layout.Rivals[layout.Student])
	if in.layout.StudentIsID && in.series() != "students" && in.series() != "users" {
		named = nil
	}
	ids := privacy.NewDistinctiveIDs(e.Log.StudentIDs())
	for column, name := range in.table.ViewNames() {
		cells := in.table.Sample(ctx, column)
		others := slices.DeleteFunc(slices.Clone(cells), ids.Has)
		if slices.Contains(named, column) || (2*len(others) < len(cells) && !slices.Contains(in.layout.Columns[layout.Task], column)) {
			names = append(names, name)
		}
	}
	return names
}
