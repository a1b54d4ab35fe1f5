package page

import (
	"strconv"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/simulate"
	"example.com/pipeline/metrics"
	"example.com/pipeline/table"
)

var awkwardNames = []string{`<script>alert("&")</script>`, "=1+1", "Řehoř 日本", strings.Repeat("x", 150)}

func simulated(t testing.TB, attempts, tasks int) *history.Log {
	t.Helper()
	options := simulate.DefaultOptions()
	options.Attempts, options.Tasks, options.Groups, options.Efforts = attempts, tasks, len(awkwardNames), true
	if tasks > 200 {
		options.Selection = simulate.SelectRandom
	} else if attempts > 1000 {
		options.Faults = []string{"misplaced", "slow"}
	}
	log, _, err := simulate.Generate(options)
	if err != nil {
		t.Fatal(err)
	}
	return log
}

// nameConcepts gives each task one concept.
func nameConcepts(log *history.Log, conceptOf func(task int) string) {
	for i := range log.Catalogue.Tasks {
		log.Catalogue.Tasks[i].Concepts = []string{conceptOf(i)}
	}
}

func reportOn(t testing.TB, log *history.Log) Report {
	t.Helper()
	settings := metrics.DefaultSettings()
	settings.Requirements.Measure = []string{"all"}
	return reportWith(t, log, settings)
}

func reportWith(t testing.TB, log *history.Log, analysis metrics.Settings) Report {
	t.Helper()
	tables, err := metrics.Tables(t.Context(), log, analysis, nil)
	if err != nil {
		t.Fatal(err)
	}
	settings := table.New("settings", "Settings", "", table.Text("setting", "", "", []string{"title"}), table.Text("value", "", "", []string{"Practice"}))
	return Report{Title: "Practice", Version: "1.2.3", Tables: append(tables, settings)}
}

// awkwardReport has every awkward name as a task, a level, a group, a concept and a value in a user's section.
func awkwardReport(t testing.TB) Report {
	t.Helper()
	log := simulated(t, 20_000, 120)
	for i, name := range awkwardNames {
		log.Catalogue.Tasks[i].Name, log.Catalogue.Levels[i].Name, log.Dictionaries[history.Group][i] = name, name, name
	}
	nameConcepts(log, func(task int) string {
		if concept := task % 30; concept >= len(awkwardNames) {
			return strconv.Itoa(concept)
		}
		return awkwardNames[task%30]
	})
	report := reportOn(t, log)
	feedback := table.New("feedback", "", "", table.Text("word", "word", "", awkwardNames), table.Integer("n", "n", "", []int{2018, 3, 2, 1}))
	report.Sections = []table.Section{
		{Name: "feedback", Title: "Feedback <b>", Table: feedback, Chart: &table.Chart{Kind: table.BarChart, X: "word", Y: []string{"n"}}},
		{Name: "not run", Title: "Broken", Error: "no column <nothing>"},
	}
	return report
}

func written(t testing.TB, report Report) string {
	t.Helper()
	var page strings.Builder
	if err := Write(t.Context(), &page, report); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

// element is a part of a parsed page.
type element struct{ *html.Node }

func parseHTML(t testing.TB, page string) element {
	t.Helper()
	root, err := html.Parse(strings.NewReader(page))
	if err != nil {
		t.Fatal(err)
	}
	return element{root}
}

func (e element) attribute(name string) string {
	for _, attribute := range e.Attr {
		if attribute.Key == name {
			return attribute.Val
		}
	}
	return ""
}

// all returns the elements inside with a tag, or with an id given as "#id".
func (e element) all(selector string) []element {
	var found []element
	for node := range e.Descendants() {
		if inner := (element{node}); node.Type == html.ElementNode && (node.Data == selector || "#"+inner.attribute("id") == selector) {
			found = append(found, inner)
		}
	}
	return found
}

func (e element) one(t testing.TB, selector string) element {
	t.Helper()
	found := e.all(selector)
	if len(found) != 1 {
		t.Fatalf("%d elements are %s", len(found), selector)
	}
	return found[0]
}

func (e element) text() string {
	var text strings.Builder
	for node := range e.Descendants() {
		if node.Type == html.TextNode {
			text.WriteString(node.Data)
		}
	}
	return strings.Join(strings.Fields(text.String()), " ")
}

func (e element) mustSay(t testing.TB, phrases ...string) {
	t.Helper()
	text := e.text()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("%s does not say %q in: %.600s", e.attribute("id"), phrase, text)
		}
	}
}
