package grouping

import (
	"slices"
	"sort"
)

// Foremost gives the first few items as a stable sort would order them, without sorting the many.
func Foremost[Item any](items []Item, few int, compare func(a, b Item) int) (foremost []Item) {
	for _, item := range items {
		if len(foremost) == few && (few == 0 || compare(item, foremost[few-1]) >= 0) {
			continue
		}
		place := sort.Search(len(foremost), func(i int) bool { return compare(item, foremost[i]) < 0 })
		foremost = slices.Insert(foremost[:min(len(foremost), few-1)], place, item)
	}
	return foremost
}
