package clip

import (
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

func TestTextThatFitsIsUntouched(t *testing.T) {
	for _, text := range []string{"", "plus", strings.Repeat("x", mostName), strings.Repeat("日", mostName)} {
		if got := Name(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestClippedNamesKeepTheirEndsAndStayApart(t *testing.T) {
	for _, letter := range []string{"x", "ř", "🚀"} {
		filler := strings.Repeat(letter, 500)
		one, other := Name("first"+filler+"1"+filler+"final"), Name("first"+filler+"2"+filler+"final")
		if one == other || !strings.HasPrefix(one, "first"+letter) || !strings.Contains(one, letter+"final #") {
			t.Errorf("got %q and %q", one, other)
		}
		if length := len(utf16.Encode([]rune(one))); length > mostName || strings.ContainsRune(one, utf8.RuneError) {
			t.Errorf("%q has %d characters, or half of one", one, length)
		}
	}
}

func TestASentenceKeepsItsWordsAroundQuotedNames(t *testing.T) {
	short := strings.Repeat("x", 5000)
	long := short + "yz"
	findings := schema.FindingsTable.New(schema.Evidence.With([]string{"Both " + long + " and " + short + " are hard.", strings.Repeat("word ", 1000)}))
	clipped := Tables(table.Set{findings, schema.TasksTable.New(schema.Name.With([]string{short, long}))})
	evidence := schema.Evidence.In(clipped[0])
	if got, want := evidence.At(0), "Both "+Name(long)+" and "+Name(short)+" are hard."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := utf8.RuneCountInString(evidence.At(1)); got != mostProse {
		t.Errorf("other text is left with %d characters", got)
	}
	if !strings.Contains(schema.Evidence.In(findings).At(0), long) {
		t.Error("the caller's table was changed")
	}
}
