package page

import (
	"strings"
	"testing"
	"time"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/chromedp/chromedp"

	"example.com/pipeline/table"
)

func TestAnOwnSectionOfOnlyIDsSaysSo(t *testing.T) {
	report := reportOn(t, simulated(t, 500, 5))
	report.Sections = []table.Section{{Name: "ids", Table: &table.Table{}}, {Name: "none", Table: table.New("", "", "", table.Integer("n", "", "", []int{}))}}
	root := parseHTML(t, written(t, report))
	root.one(t, "#own-ids").mustSay(t, "holds student ids")
	root.one(t, "#own-none").mustSay(t, "no rows")
}

func TestOwnDatesCanBeFoundAndTimesHaveTheirZone(t *testing.T) {
	lateInUTC := []arrow.Timestamp{arrow.Timestamp(time.Date(2018, 1, 9, 23, 30, 0, 0, time.UTC).UnixMicro())}
	stamps := func(zone string) table.Column {
		kind := &arrow.TimestampType{Unit: arrow.Microsecond, TimeZone: zone}
		return table.FromQuery("at", array.MakeFromData(table.Wrap(kind, lateInUTC, func(arrow.Timestamp) bool { return true })))
	}
	rows := table.New("", "", "", table.Date("day", "", "", []arrow.Date32{17540}), stamps("UTC"), stamps(""))
	g := ownSection(table.Section{Table: rows}, time.FixedZone("CET", 3600)).Table
	if g.Fields[1].Sub != "CET" || g.Fields[2].Sub != "" {
		t.Errorf("the zones are %q and %q", g.Fields[1].Sub, g.Fields[2].Sub)
	}
	for _, want := range []string{`data-alias="9 Jan 2018 2018-01-09 2018-01-10 00:30:00`, ">2018-01-10 00:30:00", ">2018-01-09 23:30:00"} {
		if body := string(g.Body()); !strings.Contains(body, want) {
			t.Errorf("%s is not in %s", want, body)
		}
	}
}

func TestOwnChartsShowRatiosAsPercentagesAndKeepTheirKind(t *testing.T) {
	rows := table.New("", "", "", table.Text("month", "", "", []string{"May", "June"}), table.Ratio("won_ratio", "", "", []float64{0.2, 0.8}))
	for kind, shape := range map[table.ChartKind]string{table.LineChart: "line", table.BarChart: "box", table.ScatterChart: "dot"} {
		f := ownSection(table.Section{Table: rows, Chart: &table.Chart{Kind: kind, X: "month", Y: []string{"won_ratio"}}}, time.UTC).Figure
		if svg := string(f.SVG); !strings.Contains(svg, ">60%<") || !strings.Contains(svg, ">June<") || f.Legend[0].Shape != shape {
			t.Errorf("%s is drawn as %v: %s", kind, f.Legend, svg)
		}
	}
}

func TestOwnDatesAreFoundInChromium(t *testing.T) {
	b, report := startBrowser(t), reportOn(t, simulated(t, 500, 5))
	days := make([]arrow.Date32, 40)
	for i := range days {
		days[i] = 17532 + arrow.Date32(i) // from 1 January 2018
	}
	report.Sections = []table.Section{{Name: "days", Table: table.New("", "", "", table.Date("day", "", "", days))}}
	b.do(t, chromedp.Navigate(saved(t, report)), chromedp.SendKeys(chromedp.CSS("#own-days input"), "2018-02"))
	if found := b.evaluate[int](t, `document.querySelectorAll("#own-days tbody tr:not([hidden])").length`); found != 9 {
		t.Errorf("found %d days of February, want 9", found)
	}
}
