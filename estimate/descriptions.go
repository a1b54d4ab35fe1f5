package estimate

// descriptions says in a line what each of the Models is, and the baseline.
var descriptions = map[string]string{
	"maths-garden":          "Elo ratings: each outcome moves the student and the task by a fixed rate.",
	"maths-garden-adaptive": "Elo ratings whose rates start high and fall as a student or a task gains attempts.",
	"maths-garden-timed":    "Elo ratings of a score that rewards quick solves and penalises quick failures, against a deadline.",
	"prowise":               "Elo ratings that move difficulty between a student's consecutive tasks, and so keep the tasks' mean fixed.",
	"recent-form":           "Elo ratings, corrected for retries and for the student's recent results, with speed and concepts where the log has them.",
	"success-ratio":         "The baseline: the task's success so far, whoever the student is.",
}

// Description says in one sentence what a built-in model is. It is empty for any other.
func (m Model) Description() string { return descriptions[m.Name] }
