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

// ToParquet types one of the Others, and returns the path of a Parquet file with it, which lasts until Close. Columns of ids stay text, so that they join with the attempts'.
func (e *Exports) ToParquet(ctx context.Context, name string) (string, error) {
	in, known := e.others[name]
	switch {
	case !known:
		return "", fmt.Errorf("the exports have no table %s", name)
	case in.unopened != nil:
		return "", in.unopened
	}
	var ids []int
	for _, role := range []layout.Role{layout.Student, layout.Task, layout.ID, layout.Role(history.Group)} {
		ids = slices.Concat(ids, in.layout.Columns[role], in.layout.Rivals[role])
	}
	return in.table.ToParquet(ctx, ids)
}
