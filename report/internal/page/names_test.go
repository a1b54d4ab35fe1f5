package page

import (
	"io/fs"
	"regexp"
	"slices"
	"testing"

	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
	"example.com/pipeline/templates"
)

// A template's branch that no test log reaches could otherwise fail only in a user's run.
func TestTemplatesNameColumnsThatExist(t *testing.T) {
	tables := reportOn(t, simulated(t, 500, 5)).Tables
	rowsFrom := map[string]table.ID{
		".Summary": schema.SummaryTable, "$all": schema.SummaryTable, ".Level": schema.LevelsTable, "$concept": schema.ConceptsTable, ".All": schema.AgainstEveryoneTable,
		"$row": schema.RequirementsTable, "": schema.RequirementsTable, ".Row": schema.RequirementTasksTable,
	}
	lookup := regexp.MustCompile(`([$.]\w+)?\.(Has|Text|Int|Show) "(\w+)"`)
	pages, _ := fs.Glob(templates.Files, "*.html")
	sections, _ := fs.Glob(templates.Files, "sections/*.html")
	checked := 0
	for _, path := range slices.Concat(pages, sections) {
		text, err := templates.Files.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range lookup.FindAllStringSubmatch(string(text), -1) {
			row, method, name := match[1], match[2], match[3]
			from := rowsFrom[row].In(tables)
			if from == nil || !from.Has(name) || (method == "Int" && from.Col(name).Kind != table.KindInteger) {
				t.Errorf("%s: no such column in %s", path, match[0])
			}
			checked++
		}
	}
	if checked == 0 {
		t.Error("no template names a column")
	}
}
