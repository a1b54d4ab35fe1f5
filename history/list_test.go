package history

import (
	"slices"
	"testing"
)

func TestSplitList(t *testing.T) {
	for cell, want := range map[string][]string{
		"":                                  nil,
		"b~~a~~b":                           {"a", "b"},
		" b ; a;":                           {"a", "b"},
		"Angles: obtuse, acute":             {"Angles: obtuse, acute"},
		"['b', 'a, x']":                     {"a, x", "b"},
		"[3, 71]":                           {"3", "71"},
		"[]":                                nil,
		"[Rule: Isolate; {x+a=b; ax=b}]~~c": {"[Rule: Isolate; {x+a=b; ax=b}]", "c"},
		"open (~~shut; b":                   {"b", "open (", "shut"},
	} {
		if got := SplitList(cell); !slices.Equal(got, want) {
			t.Errorf("%q gives %q, want %q", cell, got, want)
		}
	}
}
