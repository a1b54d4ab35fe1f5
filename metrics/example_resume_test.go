package metrics_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"os"

	"example.com/pipeline/estimate"
	"example.com/pipeline/ingest"
	"example.com/pipeline/metrics"
)

// A live system starts from a report's ratings. These are the columns of tables/students.csv and tables/tasks.csv.
func Example_resumeAnUpdater() {
	ctx, settings := context.Background(), metrics.DefaultSettings()
	exports, err := ingest.Read(ctx, ingest.Request{Paths: []string{"../data/sample"}, Settings: ingest.DefaultSettings(), Scratch: os.TempDir()})
	if err != nil {
		log.Fatal(err)
	}
	tables, err := metrics.Tables(ctx, exports.Log, settings, nil)
	if err != nil {
		log.Fatal(err)
	}
	defer exports.Close()
	students, tasks := tables.Get("students"), tables.Get("tasks")

	// NaN makes room for a newcomer.
	updater := estimate.MathsGardenAdaptive().Resume(estimate.Ratings{
		Ability:      append(students.Col("theta_maths_garden_adaptive").Floats(), math.NaN()),
		StudentCount: append(students.Col("attempts").Floats(), math.NaN()),
		Difficulty:   tasks.Col("b_maths_garden_adaptive").Floats(),
		TaskCount:    tasks.Col("attempts").Floats(),
	}, settings.Models)

	// Both fail a task. The rating that rests on many attempts moves less.
	task := int32(tasks.Col("task").RowsByText()["20"])
	for _, student := range []int32{int32(students.Col("student").RowsByText()["12"]), int32(students.Rows())} {
		before, forecast := updater.Ability(student), updater.Forecast(student, task)
		updater.Update(estimate.Attempts{Student: []int32{student}, Task: []int32{task}, Solved: []uint8{0}}, 1, nil)
		fmt.Printf("forecast %.2f, ability from %+.2f to %+.2f\n", forecast, before, updater.Ability(student))
	}
	// Output:
	// forecast 0.89, ability from +0.84 to +0.28
	// forecast 0.77, ability from +0.00 to -0.73
}
