package run

import "testing"

func TestTheHungriestSectionIsOneThatCanStillBeLeftOut(t *testing.T) {
	for want, outgrown := range map[string][]string{"b": nil, "a": {"b"}, "c": {"a", "b"}, "": {"a", "b", "c"}} {
		a := appetites{outgrown: outgrown}
		a.next("a", 500)
		a.next("b", 510)
		a.next("c", 600)
		a.next("", 600)
		if a.hungriest != want {
			t.Errorf("without %v, got %q, want %q", outgrown, a.hungriest, want)
		}
	}
}
