package chart

import (
	"encoding/json"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestReadout(t *testing.T) {
	const name = `it's "<b>" & so`
	days, success := []float64{17539, 17532, 17546}, []float64{0.6321, 1, nan}
	for title, c := range map[string]struct {
		chart Chart
		want  *readout
	}{
		"dates": {
			Chart{X: Axis{Scale: Dates}, Y: Axis{Scale: Percent}, Layers: []Layer{
				Rule{Name: "target", At: 0.5}, Line{Name: "upright", X: []float64{17535, 17535}, Y: []float64{0, 1}},
				Line{X: days, Y: success}, Dots{Name: name, Ink: Blue, X: days, Y: success, Counts: []float64{1200, 3, 0}},
				Line{Name: "late", Ink: Grey, X: days[2:], Y: []float64{0}},
			}},
			&readout{Steps: []int{17532, 7, 7}, Span: [2]float64{17532, 17546}, Series: []readings{{name, Blue, "100%|63.2%", "3|1,200"}, {"late", Grey, "||0%", ""}}},
		},
		"numbers": {
			Chart{X: Axis{Title: "step", Names: []string{"first"}}, Layers: []Layer{Line{X: []float64{0, 2.5, 10}, Y: []float64{-0.012345, 1234.567, 0}}}},
			&readout{
				Steps: []int{0, 250, 750}, Span: [2]float64{0, 1000}, Labels: []string{"first", "step: 2.5", "step: 10"},
				Series: []readings{{Values: "−0.0123|1,234.57|0"}},
			},
		},
		"dots with tooltips": {Chart{Layers: []Layer{Dots{X: []float64{1}, Y: []float64{1}, Notes: []Note{{Tip: "a"}}}}}, nil},
	} {
		var got *readout
		if values := parse(t, c.chart.SVG("")).Values; values != "" {
			if err := json.Unmarshal([]byte(values), &got); err != nil {
				t.Fatal(err)
			}
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s: %s", title, diff)
		}
	}
}
