package history

import (
	"regexp"
	"slices"
	"strings"
)

// ListSeparator joins names for people to read, and ListJoint so that SplitList parts them whatever they hold.
const (
	ListSeparator = ";"
	ListJoint     = "~~"
)

// SplitList reads the names in a cell into a sorted set: "a~~b" as DataShop writes them, "a; b", or "['a', 'b']" as a data frame
// does. A name may hold commas, and inside brackets also semicolons, as "[Rule: {a; b}]" does.
func SplitList(cell string) (names []string) {
	for part := range strings.SplitSeq(cell, ListJoint) {
		part = strings.TrimSpace(part)
		if !strings.HasPrefix(part, "[") || !strings.HasSuffix(part, "]") || strings.Contains(part, ": ") {
			names = append(names, splitAtSemicolons(part)...)
			continue
		}
		for _, name := range listItem.FindAllString(part[1:len(part)-1], -1) {
			names = append(names, strings.Trim(name, ` '"`))
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
}

var listItem = regexp.MustCompile(`'[^']*'|"[^"]*"|[^, ][^,]*`)

// splitAtSemicolons passes over those inside brackets.
func splitAtSemicolons(text string) (parts []string) {
	depth, from := 0, 0
	for at, r := range text {
		switch {
		case strings.ContainsRune("([{", r):
			depth++
		case strings.ContainsRune(")]}", r):
			depth = max(depth-1, 0)
		case r == ';' && depth == 0:
			parts, from = append(parts, strings.TrimSpace(text[from:at])), at+1
		}
	}
	return append(parts, strings.TrimSpace(text[from:]))
}
