package page

import (
	"fmt"
	"slices"
	"strconv"
	"testing"

	"github.com/chromedp/chromedp"

	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// set fills in a search box, or picks from a menu.
func (b *browser) set(t *testing.T, selector, value string) {
	t.Helper()
	b.evaluate[bool](t, fmt.Sprintf(`(e => (e.value = %q, e.dispatchEvent(new Event("input"))))(document.querySelector(%q))`, value, selector))
}

func (b *browser) taskNames(t *testing.T) []string {
	return b.evaluate[[]string](t, shownCells(0)+`.map(cell => cell.textContent)`)
}

func (b *browser) taskColumn(t *testing.T, heading string) int {
	return b.evaluate[int](t, fmt.Sprintf(`[...document.querySelectorAll("#tasks th")].findIndex(head => head.textContent == %q)`, heading))
}

func menu(name string) string { return `#tasks select[aria-label="Filter by ` + name + `"]` }

func (b *browser) testFilters(t *testing.T) {
	b.set(t, "#tasks input", "")
	flagged := b.evaluate[[]string](t, shownCells(0)+`.filter(cell => cell.matches(".flag")).map(cell => cell.textContent)`)
	b.set(t, menu("finding"), "Any finding")
	if got := b.taskNames(t); len(got) == 0 || !slices.Equal(got, flagged) {
		t.Errorf("the tasks with findings are %q, want %q", got, flagged)
	}
	b.set(t, menu("finding"), "")
	b.set(t, menu("concept"), awkwardNames[0])
	if got := b.taskNames(t); len(got) != 4 || !slices.Contains(got, awkwardNames[0]) {
		t.Errorf("the concept has %q", got)
	}
	b.set(t, menu("level"), "Level 1 · "+awkwardNames[0])
	if got := b.taskNames(t); !slices.Equal(got, awkwardNames[:1]) {
		t.Errorf("in the first level, the concept has %q", got)
	}
	b.set(t, menu("level"), "")
	b.set(t, menu("concept"), "")
}

// testLongTable works on tasks that the page has no written row for.
func (b *browser) testLongTable(t *testing.T) {
	const name, shownAs, batch = "Řehoř\t</template>&amp; 日本", "Řehoř </template>&amp; 日本", 50
	log := simulated(t, 20_000, mostListed+900)
	tasks := newSource(reportOn(t, log)).tasks
	unlisted := rowsWhere(tasks.table, func(row int) bool { return !tasks.isListed[row] })
	row := unlisted[len(unlisted)-1]
	for i := range log.Catalogue.Tasks {
		log.Catalogue.Tasks[i].ID = "id é " + strconv.Itoa(i)
	}
	log.Catalogue.Tasks[row].Name, log.Catalogue.Tasks[row].ID = name, "id é"
	nameConcepts(log, func(task int) string { return map[bool]string{true: "one, alone", false: "the rest"}[task == row] })
	address := saved(t, reportOn(t, log))

	b.do(t, chromedp.Navigate(address+"#"+anchor("task", "id é")))
	if !b.settled[bool](t, targetInView) || b.evaluate[string](t, `document.querySelector(":target td").textContent`) != shownAs {
		t.Error("the task's address does not lead to its row")
	}
	attempts := b.taskColumn(t, "Attempts all time")
	// Every id holds the second, and it is the whole of one.
	for words, found := range map[string]int{"rehor": 1, "ID é": batch} {
		b.set(t, "#tasks input", words)
		got := b.evaluate[[]string](t, shownCells(0)+fmt.Sprintf(`.flatMap(cell => [cell.textContent, cell.parentNode.cells[%d].textContent])`, attempts))
		if want := []string{shownAs, tasks.table.Of(schema.Attempts).Text(row)}; len(got) != 2*found || !slices.Equal(got[:2], want) {
			t.Errorf("%s finds %.6q, want %q first", words, got, want)
		}
	}
	b.set(t, "#tasks input", "")
	if got, want := b.taskNames(t), table.Map(allRows(tasks.table)[:batch], tasks.name.Text); !slices.Equal(got, want) {
		t.Errorf("the table begins %q, want the teaching order", got)
	}
	b.set(t, menu("concept"), "one, alone")
	if got := b.taskNames(t); !slices.Equal(got, []string{shownAs}) {
		t.Errorf("the concept has %q", got)
	}
	b.set(t, menu("concept"), "")

	// The tasks with the fewest attempts are in the reserve, and the order must pass from them to the others without a gap.
	b.evaluate[bool](t, fmt.Sprintf(`document.querySelectorAll("#tasks th button")[%d].click(), true`, attempts))
	if status := b.evaluate[string](t, `document.querySelector("#tasks output").value`); status != "2,900 tasks, the first 50 shown; headings sort" {
		t.Errorf("the status is %q", status)
	}
	b.waitFor(t, `(more => (more.click(), more.hidden))(document.querySelector("#tasks .more-rows"))`)
	got := b.evaluate[[]float64](t, shownCells(attempts)+`.map(cell => Number(cell.dataset.v))`)
	if want := slices.Sorted(slices.Values(tasks.table.Of(schema.Attempts).Floats())); !slices.Equal(got, want) {
		t.Errorf("%d rows are sorted as %v", len(got), got)
	}
}
