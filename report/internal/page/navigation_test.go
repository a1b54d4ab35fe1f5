package page

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"example.com/pipeline/history"
)

func TestAnchorsOutliveAnAddedTask(t *testing.T) {
	log := simulated(t, 3000, 18)
	for i, id := range slices.Concat(awkwardNames, []string{"a b", "a+b", "a:b", "100%", "#", strings.Repeat("x", 151)}) {
		log.Catalogue.Tasks[i+1].ID = id
	}
	last := log.Catalogue.Tasks[17]
	log.Catalogue.Tasks[0].Listed = false
	without := log.Select(history.Period{}, func(i int) bool { return log.Attempts.Task.Value(i) != 0 })
	for rows, log := range map[int]*history.Log{18: log, 17: without} {
		root := checkSound(t, written(t, reportOn(t, log)))
		if got := len(root.one(t, "#tasks").one(t, "tbody").all("tr")); got != rows {
			t.Fatalf("%d tasks, want %d", got, rows)
		}
		element{root.one(t, "#task-"+last.ID).Parent}.one(t, "summary").mustSay(t, last.Name)
	}
}

func TestIndexIsLinkedOnlyWhereThereIsOne(t *testing.T) {
	report := reportOn(t, simulated(t, 500, 5))
	if page := written(t, report); strings.Contains(page, "All reports") || strings.Contains(page, `href="tables/"`) {
		t.Error("the page links to an index or to a folder")
	}
	report.Index = "../index.html"
	if link := parseHTML(t, written(t, report)).all("header")[0].all("a")[1]; link.attribute("href") != report.Index {
		t.Errorf("%q leads to %q", link.text(), link.attribute("href"))
	}
}

func linkTo(id string) string { return fmt.Sprintf(`a[href="#%s"]`, id) }

// linkToRow selects a link in a section to a task that has no details.
func linkToRow(t *testing.T, b *browser, section string) string {
	return section + " " + linkTo(b.evaluate[string](t, fmt.Sprintf(
		`[...document.querySelectorAll("%s a[href^='#task-']")].map(a => a.getAttribute("href").slice(1)).findLast(id => !document.getElementById(id)?.closest(".task"))`, section)))
}

func linkToFoldedTask(t *testing.T, b *browser) string {
	return linkTo(b.evaluate[string](t, `[...document.querySelectorAll("details.list .task:not([open]) > div")].pop().id`))
}

// settled is the value of an expression once the page has handled what is pending.
func (b *browser) settled[T any](t *testing.T, expression string) T {
	t.Helper()
	b.evaluate[int](t, `window.settled = false, requestAnimationFrame(() => setTimeout(() => requestAnimationFrame(() => window.settled = true)))`)
	b.waitFor(t, "window.settled")
	return b.evaluate[T](t, expression)
}

// waitFor ends with the browser's own time limit.
func (b *browser) waitFor(t testing.TB, condition string) {
	t.Helper()
	for !b.evaluate[bool](t, condition) {
	}
}

func (b *browser) testSkipLink(t *testing.T) {
	b.do(t, chromedp.KeyEvent("\t"), chromedp.KeyEvent("\r"), chromedp.KeyEvent("\t"))
	if !b.evaluate[bool](t, `location.hash == "#report" && !!document.activeElement.closest("main")`) {
		t.Errorf("Tab, Enter and Tab lead to %s", b.evaluate[string](t, `document.activeElement.outerHTML.slice(0, 200)`))
	}
}

// testBack starts below the tasks' details, which the link unfolds.
func (b *browser) testBack(t *testing.T) {
	const top = `link.getBoundingClientRect().top`
	b.follow(t, "nav a[href='#findings']")
	b.evaluate[bool](t, `document.querySelectorAll("#details details").forEach(fold => fold.open = false),
		window.link = [...document.querySelectorAll("#fit td a")].find(a => document.getElementById(a.hash.slice(1))?.closest(".task")),
		link.scrollIntoView({block: "center"}), true`)
	before := b.settled[float64](t, top)
	b.evaluate[bool](t, `link.click(), true`)
	if !b.settled[bool](t, targetInView) {
		t.Fatal("the link does not lead into view")
	}
	b.evaluate[bool](t, `history.back(), true`)
	b.waitFor(t, `location.hash == "#findings"`)
	if after := b.settled[float64](t, top); after < before-2 || after > before+2 {
		t.Errorf("the link was %v px from the top, and after Back is %v", before, after)
	}
}

func (b *browser) testAddress(t *testing.T) {
	const toggle = `(task => (task.firstElementChild.click(), location.hash.replace(task.lastElementChild.id, "its id")))(document.querySelector("div.list .task:nth-child(3)"))`
	b.evaluate[bool](t, `document.querySelector("div.list .task:nth-child(3)").open = false`)
	for _, want := range []string{"#its id", "#details"} {
		if got := b.evaluate[string](t, toggle); got != want {
			t.Errorf("the address ends in %q, want %q", got, want)
		}
	}
}

func (b *browser) testRowNamesStay(t *testing.T) {
	shifts := b.evaluate[[]float64](t, `[...document.querySelectorAll(".scroll")].filter(box => box.scrollWidth > box.clientWidth).map(box => {
		box.scrollLeft = 1000;
		return box.querySelector("td").getBoundingClientRect().left - box.getBoundingClientRect().left;
	})`)
	if len(shifts) < 5 || slices.Min(shifts) < -1 {
		t.Errorf("the first cells of the wide tables have moved by %v", shifts)
	}
}

func (b *browser) testDark(t *testing.T) {
	// Each is how light a colour is, from 0 to 1: the backgrounds of the page, a cell and a chart's parts, then two inks.
	const lightness = `[["body", "backgroundColor"], ["td.low1", "backgroundColor"], ["td.long1", "backgroundColor"], [".chart .rule", "stroke"],
		[".chart .shade1", "fill"], ["td.low1", "color"], [".chart text", "fill"]].map(([selector, property]) =>
		getComputedStyle(document.querySelector(selector))[property].match(/\d+/g).slice(0, 3).reduce((sum, part) => sum + part / 765, 0))`
	emulate := func(media emulation.SetEmulatedMediaParams) []float64 {
		if _, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, media); err != nil {
			t.Fatal(err)
		}
		return b.evaluate[[]float64](t, lightness)
	}
	prefersDark := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "dark"}}
	dark := emulate(emulation.SetEmulatedMediaParams{Media: "screen", Features: prefersDark})
	paper := emulate(emulation.SetEmulatedMediaParams{Media: "print", Features: prefersDark})
	light := emulate(emulation.SetEmulatedMediaParams{Media: "screen"})
	if slices.Max(dark[:5]) > 0.3 || slices.Min(dark[5:]) < 0.6 || slices.Min(light[:5]) < 0.7 || !slices.Equal(paper[1:], light[1:]) {
		t.Errorf("dark %.2f, light %.2f, on paper %.2f", dark, light, paper)
	}
}
