package page

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"example.com/pipeline/internal/testutil"
)

// browser is a tab of Chromium that notes every request, console message and exception.
type browser struct {
	ctx    context.Context
	mutex  sync.Mutex
	events []string
}

func startBrowser(t testing.TB) *browser {
	path := testutil.Program(t, "chromium")
	// Chromium will not start as root with its sandbox.
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("disable-component-update", true))
	limited, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	allocated, stop := chromedp.NewExecAllocator(limited, options...)
	ctx, closeTab := chromedp.NewContext(allocated)
	t.Cleanup(func() { closeTab(); stop(); cancel() })
	b := &browser{ctx: ctx}
	if err := chromedp.Listen(ctx, b.note); err != nil {
		t.Fatal(err)
	}
	return b
}

func (b *browser) note(event any) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	switch event := event.(type) {
	case *network.EventRequestWillBeSent:
		b.events = append(b.events, event.Request.URL)
	case *log.EventEntryAdded:
		b.events = append(b.events, "log: "+event.Entry.Text)
	case *runtime.EventConsoleAPICalled, *runtime.EventExceptionThrown:
		b.events = append(b.events, fmt.Sprintf("%+v", event))
	}
}

func (b *browser) do(t testing.TB, steps ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		t.Fatal(err)
	}
}

func (b *browser) evaluate[T any](t testing.TB, expression string) T {
	t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](expression))
	if err != nil {
		t.Fatal(err)
	}
	return value
}

// shownCells is an expression for a column's cells in the rows of tasks that are not hidden.
func shownCells(column int) string {
	return fmt.Sprintf(`[...document.querySelectorAll("#tasks tbody tr:not([hidden])")].map(row => row.cells[%d])`, column)
}

const targetInView = `(e => e.checkVisibility() && e.getBoundingClientRect().top > -1 && e.getBoundingClientRect().top < innerHeight)(document.querySelector(":target"))`

// saved writes the page to a file and returns its address.
func saved(t testing.TB, report Report) string {
	file := filepath.Join(t.TempDir(), "report.html")
	if err := os.WriteFile(file, []byte(written(t, report)), 0o600); err != nil {
		t.Fatal(err)
	}
	return (&url.URL{Scheme: "file", Path: file}).String()
}

func TestInChromium(t *testing.T) {
	b := startBrowser(t)
	report := awkwardReport(t)
	address := saved(t, report)
	b.do(t, chromedp.EmulateViewport(1280, 800), chromedp.Navigate(address))
	t.Run("skip link", b.testSkipLink)
	t.Run("sorting", b.testSorting)
	t.Run("search", b.testSearch)
	t.Run("links", b.testLinks)
	t.Run("concepts", b.testConcepts)
	t.Run("back", b.testBack)
	t.Run("the address follows the open task", b.testAddress)
	t.Run("filters", b.testFilters)
	t.Run("values", func(t *testing.T) { b.testValues(t, report.Tables.Get("daily")) })
	t.Run("dark", b.testDark)
	t.Run("phone", b.testPhone)
	t.Run("print", b.testPrint)
	t.Run("no request or console message", func(t *testing.T) {
		b.mutex.Lock()
		defer b.mutex.Unlock()
		if !slices.Equal(b.events, []string{address}) {
			t.Errorf("want only the page's own request, got %q", b.events)
		}
	})
	t.Run("a link into a table not yet laid out", func(t *testing.T) {
		b.do(t, chromedp.Navigate(saved(t, reportOn(t, simulated(t, 10_000, 800)))))
		b.follow(t, linkToRow(t, b, "#fit"))
	})
	t.Run("a long table", b.testLongTable)
	t.Run("without JavaScript", func(t *testing.T) {
		if _, err := chromedp.Call(b.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true}); err != nil {
			t.Fatal(err)
		}
		b.do(t, chromedp.Navigate(address+"?again"), chromedp.Click(chromedp.CSS("#tasks tbody tr:not([id]) a")))
		if !b.evaluate[bool](t, targetInView+` && !document.querySelector("input, button")`) {
			t.Error("the task's details did not open, or there are controls that cannot work")
		}
	})
}

func (b *browser) testSorting(t *testing.T) {
	// Times mix seconds and minutes, so their text would sort wrongly.
	timeColumn := b.evaluate[int](t, `[...document.querySelectorAll("#tasks th")].findIndex(head => head.textContent == "Time all time")`)
	for _, direction := range []float64{1, -1} {
		b.do(t, chromedp.Click(chromedp.CSS(fmt.Sprintf("#tasks th:nth-child(%d) button", timeColumn+1))))
		values := b.evaluate[[]float64](t, shownCells(timeColumn)+fmt.Sprintf(`.map(cell => %v * cell.dataset.v).map(v => isNaN(v) ? 1e99 : v)`, direction))
		if len(values) != 120 || !slices.IsSorted(values) || values[0] == values[50] {
			t.Errorf("in direction %v, with the undefined last: %v", direction, values)
		}
	}
}

func (b *browser) testSearch(t *testing.T) {
	b.do(t, chromedp.SendKeys(chromedp.CSS("#tasks input"), "REHOR"))
	names := b.evaluate[[]string](t, shownCells(0)+`.map(cell => cell.textContent)`)
	if !slices.Equal(names, []string{"Řehoř 日本"}) {
		t.Errorf("found %q", names)
	}
}

// testLinks follows links to a row that the search hides, and to details that are folded twice.
func (b *browser) testLinks(t *testing.T) {
	for _, link := range []string{"#levels a circle", linkToRow(t, b, "#tasks"), linkToFoldedTask(t, b), "a[href='#level-3']", "a[href='#tables']"} {
		b.follow(t, link)
	}
}

func (b *browser) testConcepts(t *testing.T) {
	b.do(t, chromedp.SendKeys(chromedp.CSS("#learning input"), "REHOR"))
	names := b.evaluate[[]string](t, `[...document.querySelectorAll("#learning tbody tr:not([hidden])")].map(row => row.cells[0].textContent)`)
	if !slices.Equal(names, []string{"Řehoř 日本"}) {
		t.Errorf("found %q", names)
	}
	b.set(t, "#learning input", "")
	b.follow(t, linkTo(b.evaluate[string](t, `document.querySelector(".more-curves figure:last-child").id`)))
	if across := b.evaluate[int](t, curvesAbreast); across != 3 {
		t.Errorf("%d curves stand side by side", across)
	}
}

const curvesAbreast = `new Set([...document.querySelectorAll("#learning > .curves figure")].map(curve => curve.offsetLeft)).size`

// testPrint lays the page out for paper as wide as A4, with the later curves folded.
func (b *browser) testPrint(t *testing.T) {
	medium := func(name string) {
		if _, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: name}); err != nil {
			t.Fatal(err)
		}
	}
	medium("print")
	defer medium("screen")
	b.do(t, chromedp.EmulateViewport(703, 1000))
	defer b.do(t, chromedp.EmulateViewport(1280, 800))
	b.evaluate[bool](t, `document.querySelector(".more-curves").open = false`)
	printed := b.evaluate[int](t, `[...document.querySelectorAll("#learning figure")].filter(curve => curve.checkVisibility()).length`)
	if across := b.evaluate[int](t, curvesAbreast); printed != 12 || across != 3 {
		t.Errorf("%d curves are printed, %d side by side", printed, across)
	}
	if over := b.evaluate[int](t, `(e => e.scrollWidth - e.clientWidth)(document.querySelector("#learning .scroll"))`); over > 0 {
		t.Errorf("the table of concepts is %d px too wide for the paper", over)
	}
}

func (b *browser) follow(t *testing.T, link string) {
	t.Helper()
	b.evaluate[bool](t, fmt.Sprintf(`document.querySelector(%q).dispatchEvent(new MouseEvent("click", {bubbles: true}))`, link))
	if !b.evaluate[bool](t, targetInView) {
		t.Errorf("%s does not lead into view", link)
	}
}

func (b *browser) testPhone(t *testing.T) {
	b.do(t, chromedp.EmulateViewport(375, 700))
	b.evaluate[int](t, `[...document.querySelectorAll("details")].map(fold => fold.open = true).length`)
	if over := b.evaluate[int](t, `document.documentElement.scrollWidth - document.documentElement.clientWidth`); over > 0 {
		t.Errorf("the page scrolls %d px sideways", over)
	}
	if across := b.evaluate[int](t, curvesAbreast); across != 1 {
		t.Errorf("%d curves stand side by side", across)
	}
	b.testRowNamesStay(t)
	least := b.evaluate[float64](t, `Math.min(...[...document.querySelectorAll(".chart text")].map(text => text.getBoundingClientRect().height))`)
	if least < 11 {
		t.Errorf("chart text is %v px high", least)
	}
	b.do(t, chromedp.EmulateViewport(1280, 800))
}
