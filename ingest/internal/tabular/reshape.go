package tabular

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/pipeline/ingest/internal/refusal"
	"example.com/pipeline/internal/duck"
)

// Reshape makes the table the result of a user's query on the view `file`. Its SQL tells local times in the zone given.
func (t *Table) Reshape(ctx context.Context, query string, zone *time.Location) error {
	staged, err := t.Stage(ctx)
	if err != nil {
		return err
	}
	defer staged.Close()
	result := t.options.Scratch.NewPath()
	// query() runs nothing but a single SELECT.
	err = t.options.DB.Exec(ctx, fmt.Sprintf("SET SESSION TimeZone = %s; CREATE TEMP VIEW file AS SELECT %s FROM %s; %s",
		duck.Literal(zone.String()), strings.Join(t.viewColumns(), ", "), staged.from(), copyToParquet("FROM query("+duck.Literal(query)+")", result)))
	if duck.IsComplaint(err) {
		complaint, _, _ := strings.Cut(err.Error(), "\n")
		return t.File.Refuse(0, "the sql of its [[files]] entry fails: "+refusal.Printable(complaint),
			"Mend the sql, or narrow the entry's match. The view file has the columns "+refusal.List(t.ViewNames())+" and file_name.")
	} else if err != nil {
		return err
	}
	t.Reshaped = &Original{Header: t.Header, ragged: staged.Ragged, openEnded: staged.OpenEnded}
	t.copy, t.partitions = result, nil
	return t.describeParquet(ctx)
}

// Original is what a table was before it was reshaped.
type Original struct {
	Header    []string
	ragged    []BadRow
	openEnded bool
}

// ViewNames gives the columns' names in the view `file`: those of the header, with repeats numbered as in Name#2.
func (t *Table) ViewNames() []string {
	names, seen := slices.Clone(t.Header), map[string]int{}
	for i, name := range names {
		names[i] = strings.ReplaceAll(cmp.Or(name, "column"+strconv.Itoa(i+1)), "\x00", "")
		folded := strings.ToLower(names[i])
		if seen[folded]++; seen[folded] > 1 {
			names[i] += "#" + strconv.Itoa(seen[folded])
		}
	}
	return names
}

// viewColumns gives cells as the roles would see them: text trimmed, and with what the annotations say in the type.
func (t *Table) viewColumns() []string {
	var selected []string
	for i, name := range t.ViewNames() {
		expression, annotation := t.cell(i), t.Annotations[t.Header[i]]
		switch {
		case t.types == nil:
			// trim looks up each character's category, and takes as long as reading the file. Few cells need it.
			expression = fmt.Sprintf("CASE WHEN strlen(%[1]s) = length(%[1]s) AND %[1]s >= '!' AND NOT suffix(%[1]s, ' ') THEN %[1]s "+
				"ELSE nullif(trim(%[1]s), '') END", expression)
		case annotation.Seconds > 0:
			expression = fmt.Sprintf("to_microseconds((%s * %g)::BIGINT)", expression, annotation.Seconds*1e6)
		case annotation.UTC && t.types[i] == "TIMESTAMP":
			expression += " AT TIME ZONE 'UTC'"
		}
		if strings.EqualFold(name, "file_name") {
			name += "#1"
		}
		selected = append(selected, expression+" AS "+duck.Quote(name))
	}
	return append(selected, duck.Literal(t.File.Name)+" AS file_name")
}
