package page

import (
	"fmt"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// BenchmarkTaskTable times a reader's first action on a fresh page of 50,000 tasks, until the frame that shows its result.
func BenchmarkTaskTable(b *testing.B) {
	sortBy := func(heading string) string {
		return fmt.Sprintf(`[...document.querySelectorAll("#tasks th")].find(head => head.textContent == %q).querySelector("button").click()`, heading)
	}
	search := func(words string) string {
		return fmt.Sprintf(`(box => (box.value = %q, box.dispatchEvent(new Event("input"))))(document.querySelector("#tasks input"))`, words)
	}
	address := saved(b, reportOn(b, simulated(b, 500_000, 50_000)))
	const toReachTheTable = time.Second
	for _, action := range []struct {
		name, script string
		pause        time.Duration
	}{
		{"sort by name", sortBy("Task"), toReachTheTable}, {"sort by number", sortBy("Attempts all time"), toReachTheTable},
		{"search for many", search("e"), toReachTheTable}, {"search for few", search("4999"), toReachTheTable},
		{"search the moment it has loaded", search("e"), 0},
	} {
		b.Run(action.name, func(b *testing.B) {
			tab := startBrowser(b)
			var sum, slowest float64
			for b.Loop() {
				tab.do(b, chromedp.Navigate("about:blank"), chromedp.Navigate(address+"#tasks"))
				time.Sleep(action.pause)
				tab.evaluate[int](b, `(began => (`+action.script+`,
					requestAnimationFrame(() => setTimeout(() => window.took = performance.now() - began))))(performance.now())`)
				tab.waitFor(b, `"took" in window`)
				took := tab.evaluate[float64](b, "window.took")
				sum, slowest = sum+took, max(slowest, took)
			}
			b.ReportMetric(0, "ns/op") // which is mostly the loading
			b.ReportMetric(sum/float64(b.N), "ms/action")
			b.ReportMetric(slowest, "slowest-ms")
		})
	}
}
