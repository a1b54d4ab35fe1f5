package fixlist

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

func TestWhatIsNewLeadsAndWhatIsSettledIsLeftOut(t *testing.T) {
	column := func(name string, values ...string) table.Column { return table.Text(name, "", "", values) }
	findings := table.New("findings", "", "",
		column("subject", "ladder", "Level 2", "Level 3, phase 2", "The exports", "The audience", "maze"),
		column("status", "new", "continuing", "new", "new", "continuing", "gone"),
		column("acknowledged", "Meant.", "", "", "", "", ""),
		column("evidence", "A.", "B.", "C.", "D.", "E.", "F."),
		column("action", "a", "b", "c", "d", "e", "f"),
	)
	items, more := Lead(findings, true, 3)
	want := []string{"Level 3, phase 2 (new): C. c", "The exports (new): D. d", "Level 2: B. b"}
	if diff := cmp.Diff(want, table.Map(items, Item.String)); diff != "" || more != 1 {
		t.Errorf("%d more; %s", more, diff)
	}
	if all := Of(findings); schema.Subject.At(all[3].Row) != "The audience" || schema.Subject.At(all[4].Row) != "ladder" || len(all) != 6 {
		t.Errorf("got %v", all)
	}
}
