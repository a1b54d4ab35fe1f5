package simulate

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"text/tabwriter"

	"gonum.org/v1/gonum/stat"

	"example.com/pipeline/estimate"
	"example.com/pipeline/internal/bounds"
)

// Experiment runs the experiment with which the updaters were published, and prints each round's errors for each updater.
// Of the options it reads Students (100 if 0), Tasks (50 if 0) and Seed.
func Experiment(ctx context.Context, out io.Writer, o Options) error {
	students, tasks := cmp.Or(o.Students, 100), cmp.Or(o.Tasks, 50)
	if err := cmp.Or(bounds.Check("--students", students, 2, 100_000), bounds.Check("--tasks", tasks, 2, 500)); err != nil {
		return err
	}
	test := newExam(students, tasks, o.Seed)
	columns := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(columns, "updater\tround\tdifficulty_r\tdifficulty_rmse\tability_r\tability_rmse")
	for _, model := range estimate.Models() {
		sitting := test.begin(model)
		for round := 1; round <= tasks; round++ {
			if err := ctx.Err(); err != nil {
				return err
			}
			sitting.round()
			fmt.Fprintf(columns, "%s\t%d\t%s\t%s\n", model.Name, round,
				agreement(sitting.difficulties, test.difficulties), agreement(sitting.abilities, test.abilities))
		}
	}
	return columns.Flush()
}

// agreement gives the correlation and the centred RMSE. Ratings that are all still equal have no correlation.
func agreement(ratings, truth []float64) string {
	gaps := make([]float64, len(truth))
	for i := range gaps {
		gaps[i] = ratings[i] - truth[i]
	}
	correlation := "-"
	if r := stat.Correlation(ratings, truth, nil); !math.IsNaN(r) {
		correlation = fmt.Sprintf("%.3f", r)
	}
	return fmt.Sprintf("%s\t%.3f", correlation, stat.PopStdDev(gaps, nil))
}

// exam is standard normal students and tasks, with the answer that each would give to each.
type exam struct {
	seed                    uint64
	abilities, difficulties []float64
	answers                 [][]uint8
}

func newExam(students, tasks int, seed uint64) *exam {
	random := rand.New(rand.NewPCG(seed, 1))
	e := &exam{seed: seed}
	for range tasks {
		e.difficulties = append(e.difficulties, random.NormFloat64())
	}
	for range students {
		ability, answers := random.NormFloat64(), make([]uint8, tasks)
		for task, difficulty := range e.difficulties {
			if random.Float64() < 1/(1+math.Exp(difficulty-ability)) {
				answers[task] = 1
			}
		}
		e.abilities, e.answers = append(e.abilities, ability), append(e.answers, answers)
	}
	return e
}

// sitting is an exam under one updater.
type sitting struct {
	exam                    *exam
	model                   estimate.Model
	abilities, difficulties []float64
	ladder                  *ladder
	seen                    []taskSet
	responses               estimate.Attempts
}

func (e *exam) begin(model estimate.Model) *sitting {
	students, tasks := len(e.abilities), len(e.difficulties)
	return &sitting{
		exam: e, model: model, abilities: make([]float64, students), difficulties: make([]float64, tasks),
		ladder: newLadder(tasks, rand.New(rand.NewPCG(e.seed, 2))), seen: make([]taskSet, students),
	}
}

// round gives every student their most informative task, then takes one step over all the responses so far.
func (s *sitting) round() {
	r := &s.responses
	for student, ability := range s.abilities {
		task := s.ladder.nearest(ability, &s.seen[student])
		s.seen[student].add(task, len(s.difficulties))
		r.Student, r.Task, r.Solved = append(r.Student, int32(student)), append(r.Task, int32(task)), append(r.Solved, s.exam.answers[student][task])
	}
	// A new updater, so that its counts and pairs are those of this step's responses.
	updater := s.model.New(len(s.abilities), len(s.difficulties), estimate.DefaultSettings())
	updater.SetRatings(s.abilities, s.difficulties)
	updater.Update(*r, r.Len(), nil)
	for student := range s.abilities {
		s.abilities[student] = updater.Ability(int32(student))
	}
	for task := range s.difficulties {
		s.difficulties[task] = updater.Difficulty(int32(task))
	}
	s.ladder.sort(updater)
}
