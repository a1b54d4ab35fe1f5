package estimate_test

import (
	"context"
	"fmt"
	"log"

	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/memory"

	"example.com/pipeline/estimate"
)

// quiz is eight students' answers to three tasks.
func quiz() estimate.Columns {
	students, tasks := array.NewInt32Builder(memory.DefaultAllocator), array.NewInt32Builder(memory.DefaultAllocator)
	solved := array.NewUint8Builder(memory.DefaultAllocator)
	for student, answers := range [][]uint8{{1, 1, 1}, {1, 1, 0}, {1, 0, 0}, {1, 1, 0}, {0, 0, 0}, {1, 0, 1}, {1, 1, 0}, {1, 0, 0}} {
		for task, answer := range answers {
			students.Append(int32(student))
			tasks.Append(int32(task))
			solved.Append(answer)
		}
	}
	return estimate.Columns{
		Student: students.NewInt32Array(), Task: tasks.NewInt32Array(), Solved: solved.NewUint8Array(), Students: 8, Tasks: 3,
	}
}

func ExampleCalibrate() {
	responses, err := estimate.NewResponses(quiz())
	if err != nil {
		log.Fatal(err)
	}
	calibration, err := estimate.Calibrate(context.Background(), responses, estimate.DefaultSettings())
	if err != nil {
		log.Fatal(err)
	}
	for task, difficulty := range calibration.Difficulty {
		fmt.Printf("task %d: %+.1f ± %.1f\n", task, difficulty, calibration.DifficultySE[task])
	}
	// Output:
	// task 0: -2.1 ± 1.1
	// task 1: +0.0 ± 0.9
	// task 2: +1.3 ± 1.0
}

func ExampleReplay() {
	responses, err := estimate.NewResponses(quiz())
	if err != nil {
		log.Fatal(err)
	}
	for _, model := range []estimate.Model{estimate.MathsGardenAdaptive(), estimate.SuccessRatio()} {
		replayed, err := estimate.Replay(context.Background(), model, responses, estimate.DefaultSettings())
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s: log loss %.2f\n", model.Name, replayed.LogLoss)
	}
	// Output:
	// maths-garden-adaptive: log loss 0.65
	// success-ratio: log loss 0.68
}

// A live system feeds an updater each attempt as it ends.
func ExampleUpdater() {
	updater := estimate.MathsGarden().New(1, 1, estimate.DefaultSettings())
	fmt.Printf("before: %.3f\n", updater.Forecast(0, 0))
	updater.Update(estimate.Attempts{Student: []int32{0}, Task: []int32{0}, Solved: []uint8{1}}, 1, nil)
	fmt.Printf("after a success: %.3f, ability %.2f, difficulty %.2f\n", updater.Forecast(0, 0), updater.Ability(0), updater.Difficulty(0))
	// Output:
	// before: 0.500
	// after a success: 0.525, ability 0.05, difficulty -0.05
}

func ExampleTutor() {
	tutor, err := estimate.NewTutor(estimate.Curriculum{
		TaskPhase: []int32{0, 0, 0, 1}, PhaseLevel: []int32{0, 0}, MedianTime: []float64{40, 40, 60, 90},
	})
	if err != nil {
		log.Fatal(err)
	}
	progress := tutor.NewProgress()
	for task, seconds := range []float32{50, 55} {
		progress.Solve(int32(task), tutor.Performance(int32(task), seconds))
		fmt.Printf("level skill %.2f, phase %d\n", progress.LevelSkill(0), progress.Phase())
	}
	fmt.Println("next task:", progress.NextTask(1))
	// Output:
	// level skill 0.25, phase 0
	// level skill 0.50, phase 1
	// next task: 3
}
