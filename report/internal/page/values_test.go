package page

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// testValues reads the daily counts of students off their chart.
func (b *browser) testValues(t *testing.T, daily *table.Table) {
	const chart = `document.querySelector("#activity .chart")`
	mustRead := func(how string, row int) {
		t.Helper()
		want := formatCell(daily.Row(row), schema.Date) + "each day: " + formatCell(daily.Row(row), schema.ActiveStudents)
		got := b.settled[string](t, `document.querySelector(".readout").textContent`)
		if got, _, _ = strings.Cut(got, "average"); got != want {
			t.Errorf("%s shows %q, want %q", how, got, want)
		}
	}
	b.do(t, chromedp.MouseClickXY(5, 5)) // a window in the background gets no focus events
	b.evaluate[bool](t, chart+`.scrollIntoView({block: "center"}), `+chart+`.focus(), true`)
	mustRead("focus", daily.Rows()-1)
	b.do(t, chromedp.KeyEvent(kb.ArrowLeft))
	mustRead("the left arrow", daily.Rows()-2)

	edges := b.evaluate[[]float64](t, `(box => [box.left + 0.5, box.right - 2, box.top + 80])(`+chart+`.getBoundingClientRect())`)
	b.do(t, chromedp.MouseEvent("mouseMoved", edges[0], edges[2]))
	mustRead("the mouse", 0)
	for _, touch := range []input.DispatchTouchEventParams{
		{Type: "touchStart", TouchPoints: []*input.TouchPoint{{X: edges[1], Y: edges[2]}}}, {Type: "touchEnd", TouchPoints: []*input.TouchPoint{}},
	} {
		if _, err := chromedp.Call(b.ctx, input.DispatchTouchEvent, touch); err != nil {
			t.Fatal(err)
		}
	}
	mustRead("a touch", daily.Rows()-1)
	b.do(t, chromedp.MouseEvent("mouseMoved", 5, 5))
	if b.settled[bool](t, `document.querySelector(".readout").offsetHeight > 0`) {
		t.Error("the values stay when the mouse has left")
	}
}
