package merge

import (
	"cmp"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"time"

	"example.com/pipeline/ingest/internal/value"
)

type numbered struct {
	Core
	export int
}

// byDefinition merges with maps and one sort. A row's Time is its place among all rows.
func byDefinition(rows []numbered) []float32 {
	type key struct {
		student, task int32
		second, id    int64
	}
	keyOf := func(row numbered, id int64) key { return key{row.Student, row.Task, row.Start / value.Second, id} }
	newest, last := map[key]int{}, map[key]float32{}
	for _, row := range rows {
		newest[keyOf(row, 0)], last[keyOf(row, row.ID)] = row.export, row.Time
	}
	rows = slices.DeleteFunc(slices.Clone(rows), func(row numbered) bool {
		return row.export != newest[keyOf(row, 0)] || (row.ID != Absent && last[keyOf(row, row.ID)] != row.Time)
	})
	slices.SortStableFunc(rows, func(a, b numbered) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), a.export-b.export, cmp.Compare(a.ID, b.ID))
	})
	var places []float32
	for _, row := range rows {
		places = append(places, row.Time)
	}
	return places
}

func TestMergeFollowsTheDefinitionWithAnyBudgetAndCores(t *testing.T) {
	for seed, budget := range []int64{0, 1 << 20, 1 << 30} {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		store := NewStore(budget, func() (*os.File, error) { return os.CreateTemp(t.TempDir(), "") })
		defer store.Close()
		var all []numbered
		sources := make([]Source, 8)
		for file := range sources {
			sources[file] = Source{Export: file / 2, HasClock: true}
			for range 3 {
				var rows Rows
				for range 5000 {
					start := random.Int64N(40)*value.Day + random.Int64N(1000)*value.Second/2
					core := Core{Start: start, ID: random.Int64N(3), Student: random.Int32N(3), Task: random.Int32N(2), Time: float32(len(all))}
					if file < 2 {
						core.ID = Absent
					}
					rows.Cores, all = append(rows.Cores, core), append(all, numbered{core, file / 2})
				}
				block, err := store.Put(&rows)
				if err != nil {
					t.Fatal(err)
				}
				sources[file].Blocks = append(sources[file].Blocks, block)
			}
		}
		merged, err := Merge(t.Context(), store, sources, Options{Students: 3, Zone: time.UTC, LastDay: NoLastDay, Dates: true, Times: true, Workers: 1 + seed})
		if err != nil {
			t.Fatal(err)
		}
		if want := byDefinition(all); !slices.Equal(merged.Time, want) {
			t.Errorf("with %d bytes, %d rows are kept, but not the %d of the definition in their order", budget, len(merged.Time), len(want))
		}
		if spilled := store.file != nil; spilled != (budget < 1<<30) {
			t.Errorf("with %d bytes, spilling is %v", budget, spilled)
		}
	}
}
