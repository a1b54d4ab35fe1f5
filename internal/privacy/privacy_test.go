package privacy_test

import (
	"slices"
	"strings"
	"testing"

	"example.com/pipeline/internal/privacy"
)

func TestHasIgnoresCaseAndPunctuation(t *testing.T) {
	ids := privacy.NewIDs(slices.Values([]string{"Ann.Lee@example.org", "17", "Žofie", "--"}))
	for text, want := range map[string]bool{
		"ann_lee-example-org": true, "17": true, "žOFIE": true,
		"ann.lee": false, "170": false, "71": false, "pupil 17": false, "": false, "--": false,
	} {
		if got := ids.Has(text); got != want {
			t.Errorf("Has(%q) = %v", text, got)
		}
	}
}

func TestAreInFindsWholeWordsAndNumbers(t *testing.T) {
	long := strings.Repeat("abc", 100)
	all := []string{"17", "ann.lee", "stu42", "20250106", "123-456-789", long}
	ids := privacy.NewIDs(slices.Values(all))
	for text, want := range map[string]bool{
		"pupil17.csv": true, "[3, 17]": true, "I am Ann Lee.": true, "log_STU-42": true, "123 456 789": true, "of " + long: true,
		"bad \xff 17": true,
		"2017":        false, "1-7": false, "joann.lee": false, "ann.leeds": false, "stu421": false, "2025-01-06": false, "": false,
	} {
		if got := ids.AreIn(text); got != want {
			t.Errorf("AreIn(%q) = %v", text, got)
		}
		if got := slices.Collect(privacy.MaybeIn(all, []string{"other.csv", text})); (len(got) == 1) != want || len(got) > 1 {
			t.Errorf("%q mentions %q", text, got)
		}
	}
}

func TestOnlyLongIDsAreDistinctive(t *testing.T) {
	for id, want := range map[string]bool{"12345": true, "anna": true, "s123": true, "2025": false, "ann": false, "a-b-c": false} {
		found := privacy.NewDistinctiveIDs(slices.Values([]string{id})).AreIn("by " + id)
		if got := privacy.IsDistinctive(id); got != want || found != want {
			t.Errorf("%s: distinctive %v, found %v", id, got, found)
		}
	}
}
