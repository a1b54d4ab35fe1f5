package chart

import (
	"encoding/xml"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

type drawing struct {
	Label   string   `xml:"aria-label,attr"`
	Values  string   `xml:"data-values,attr"`
	Paths   []shape  `xml:"svg>path"`
	Texts   []shape  `xml:"text"`
	Circles []shape  `xml:"circle"`
	Links   []anchor `xml:"a"`
}

type anchor struct {
	Href   string `xml:"href,attr"`
	Circle shape  `xml:"circle"`
}

type shape struct {
	Class string `xml:"class,attr"`
	D     string `xml:"d,attr"`
	CX    string `xml:"cx,attr"`
	Text  string `xml:",chardata"`
	Title string `xml:"title"`
}

func parse(t rapid.TB, svg string) drawing {
	t.Helper()
	var d drawing
	if err := xml.Unmarshal([]byte(svg), &d); err != nil {
		t.Fatalf("%v in %s", err, svg)
	}
	return d
}

func (d drawing) path(class string) string {
	for _, path := range d.Paths {
		if path.Class == class {
			return path.D
		}
	}
	return ""
}

var nan = math.NaN()

func TestLineBreaksAtUndefinedValues(t *testing.T) {
	line := Line{Ink: Blue, X: []float64{0, 1, 2, 3, 4, 5, 6, 8, 10}, Y: []float64{0, 1, nan, 1, nan, 0.5, 0.5, 0.5, 0}}
	d := parse(t, Chart{Y: Axis{Scale: Percent}, Layers: []Layer{line}}.SVG(""))
	if got, want := d.path("line blue"), "M0 1000L100 0M500 500H600H800L1000 1000"; got != want {
		t.Errorf("path %q, want %q", got, want)
	}
	if len(d.Circles) != 1 || d.Circles[0].CX != "30%" {
		t.Errorf("the point that stands alone is drawn as %+v", d.Circles)
	}
}

func TestBarsStackOnALogarithmicAxis(t *testing.T) {
	from, to, below := []float64{0, 1, 10}, []float64{1, 10, 100}, []float64{4, 1, 2}
	d := parse(t, Chart{X: Axis{Scale: Duration}, Y: Axis{Scale: Count}, Layers: []Layer{
		Bars("", Orange, from, to, below, []float64{0, 3, 0}),
	}}.SVG(""))
	if got, want := d.path("box orange"), "M0 750V0H500V750z"; got != want {
		t.Errorf("path %q, want %q", got, want)
	}
}

func TestTextStaysText(t *testing.T) {
	for _, name := range []string{`<script>alert("&")</script>`, "=1+1", "Řehoř 日本", strings.Repeat("long ", 60)} {
		d := parse(t, Chart{Y: Axis{Scale: Hidden}, Layers: []Layer{
			Dots{X: []float64{1}, Y: []float64{0}, Notes: []Note{{Tip: name, Link: "#task-1"}}}, RowLabels{name},
		}}.SVG(name))
		if d.Label != name || len(d.Links) != 1 || d.Links[0].Href != "#task-1" || d.Links[0].Circle.Title != name {
			t.Errorf("%q is drawn as %+v", name, d)
		}
		if label := d.Texts[len(d.Texts)-1]; label.Text != name && (label.Title != name || len(label.Text) > 50) {
			t.Errorf("the row %q is labelled %+v", name, label)
		}
	}
}

func TestNothingToShow(t *testing.T) {
	empty := Line{Name: "empty", X: []float64{1}, Y: []float64{nan}}
	if svg := (Chart{Layers: []Layer{empty, Rule{At: 1}}}).SVG(""); svg != "" {
		t.Errorf("a chart without values is drawn as %s", svg)
	}
	legend := Chart{Layers: []Layer{empty, Dots{Name: "full", Ink: Blue, X: []float64{1}, Y: []float64{1}}}}.Legend()
	if diff := cmp.Diff([]Key{{"full", Blue, "dot"}}, legend); diff != "" {
		t.Error(diff)
	}
}

func TestTicks(t *testing.T) {
	const newYear2018 = 17532
	for _, c := range []struct {
		scale     Scale
		low, high float64
		want      string
	}{
		{Number, -2.3, 2.7, "−2|−1|0|1|2|3"},
		{Number, 0.05, 0.7, "0|0.2|0.4|0.6"},
		{Count, 0, 2, "0|1|2"},
		{Count, 0, 3900, "0|1k|2k|3k|4k"},
		{Percent, 0, 1, "0%|20%|40%|60%|80%|100%"},
		{Duration, 1, 4000, "1 s|10 s|1 min|10 min|1 h"},
		{Duration, 8, 3300, "10 s|1 min|10 min|1 h"},
		{Duration, 41, 47, "41 s|47 s"},
		{Dates, newYear2018 - 3, newYear2018 + 20, "1 Jan|8 Jan|15 Jan"},
		{Dates, newYear2018 - 50, newYear2018 + 67, "Dec|2018|Feb|Mar"},
		{Dates, newYear2018 - 50, newYear2018 + 1200, "2018|2019|2020|2021"},
	} {
		var labels []string
		for _, tick := range c.scale.ticks(c.low, c.high, 5) {
			labels = append(labels, tick.Label)
		}
		if got := strings.Join(labels, "|"); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestHistogramCountsEveryDefinedValue(t *testing.T) {
	c := Histogram(Axis{Scale: Percent}, "", Sample{Values: []float64{0, 0.3, 0.39, 1, nan}}, Sample{Values: []float64{nan}})
	if len(c.Layers) != 1 {
		t.Fatalf("%d layers, want only the sample with values", len(c.Layers))
	}
	var counts []float64
	for _, bar := range c.Layers[0].(Boxes).Boxes {
		counts = append(counts, bar.Top)
	}
	if diff := cmp.Diff([]float64{1, 0, 0, 2, 0, 0, 0, 0, 0, 1}, counts); diff != "" {
		t.Error(diff)
	}
}

func TestAnyValuesGiveSoundSVG(t *testing.T) {
	value := rapid.OneOf(rapid.Float64(), rapid.Float64Range(-5, 5), rapid.SampledFrom([]float64{0, 1, nan, math.Inf(1)}))
	scale := rapid.SampledFrom([]Scale{Number, Count, Percent, Duration, Dates, Hidden})
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(value, 3, 3)
		x, y := values.Draw(t, "x"), values.Draw(t, "y")
		xAxis, yAxis := Axis{Scale: scale.Draw(t, "across")}, Axis{Scale: scale.Draw(t, "up")}
		for _, c := range []Chart{
			{X: xAxis, Y: yAxis, Layers: []Layer{Line{X: x, Y: y}, Dots{X: x, Y: y}, Bars("", Blue, x, y, nil, y)}},
			Histogram(xAxis, "", Sample{Values: x}),
		} {
			svg := c.SVG("")
			if strings.Contains(svg, "NaN") || strings.Contains(svg, "Inf") || len(svg) > 5000 {
				t.Fatal(svg)
			}
			if svg != "" {
				parse(t, svg)
			}
		}
	})
}

func BenchmarkSmallChart(b *testing.B) {
	var x, y []float64
	for week := range 20 {
		x, y = append(x, float64(17532+7*week)), append(y, float64(week%7)/7)
	}
	c := Chart{X: Axis{Scale: Dates}, Y: Axis{Title: "solved", Scale: Percent}, Layers: []Layer{Line{X: x, Y: y}, Dots{X: x, Y: y}}}
	b.ReportAllocs()
	for b.Loop() {
		c.SVG("Success by week")
	}
}
