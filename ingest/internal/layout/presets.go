package layout

import "strings"

// preset is a known system's layout. Roles that it does not mention are found by the usual names.
type preset struct {
	name string
	// signature lists the columns that a header must have.
	signature string
	// columns gives each role's names, of which the first that is there counts; "" leaves the role unfilled.
	columns map[Role]string
	// skipsOpened is whether an unsolved row of 0 seconds was only opened.
	skipsOpened bool
	// hasCatalogue is whether each row also describes its task.
	hasCatalogue bool
	// neverQuotes is whether the system writes its tab-separated values as they are, quotes included.
	neverQuotes bool
	// duplicates names the preset in which the system exports the same answers another way.
	duplicates string
}

const (
	dataShopSteps        = "DataShop student-step"
	dataShopTransactions = "DataShop transactions"
)

// The first that matches is taken.
var presets = []preset{
	{
		name:        "RoboMission task sessions",
		signature:   "id, student, task, solved, start, end, time_spent",
		columns:     map[Role]string{ID: "id", Student: "student", Task: "task", Solved: "solved", Start: "start", End: "end", Time: "time_spent"},
		skipsOpened: true,
	},
	{
		name:        "RoboMission attempts, autumn 2019", // whose `time` is a logarithm
		signature:   "id, student, item, start, solved, response_time_sec, item_order",
		columns:     map[Role]string{ID: "id", Student: "student", Task: "item", Solved: "solved", Start: "start", Time: "response_time_sec"},
		skipsOpened: true, hasCatalogue: true,
	},
	{
		name:        "RoboMission attempts",
		signature:   "id, student, problem, start, solved, time",
		columns:     map[Role]string{ID: "id", Student: "student", Task: "problem", Solved: "solved", Start: "start", Time: "time"},
		skipsOpened: true,
	},
	{
		name: dataShopSteps, neverQuotes: true, duplicates: dataShopTransactions,
		signature: "Anon Student Id, Problem Name, Step Name, First Attempt | Correct First Attempt",
		columns: map[Role]string{
			Student: "Anon Student Id", Task: "Problem Name+Step Name", Solved: "First Attempt | Correct First Attempt",
			Start: "Step Start Time | First Transaction Time", SpareStart: "First Transaction Time", Time: "Step Duration (sec)",
			ID: "", End: "",
		},
	},
	{
		name: dataShopTransactions, neverQuotes: true, duplicates: dataShopSteps,
		signature: "Anon Student Id, Problem Name, Outcome",
		columns: map[Role]string{
			Student: "Anon Student Id", Task: "Problem Name+Step Name | Problem Name", Solved: "Outcome",
			Start: "Time", Time: "Duration (sec)", ID: "", // the ids are hashes, which would shuffle the rows of one second
		},
	},
	{
		name:      "ASSISTments", // which repeats a row, with its id, for each skill
		signature: "order_id | problem_log_id, user_id, problem_id, correct, assistment_id | ms_first_response",
		columns: map[Role]string{
			ID: "order_id | problem_log_id", Student: "user_id", Task: "problem_id", Solved: "correct", Time: "ms_first_response",
		},
	},
	{
		name:      "ASSISTments 2015",
		signature: "user_id, log_id, sequence_id, correct",
		columns:   map[Role]string{ID: "log_id", Student: "user_id", Task: "problem_id | item_id | sequence_id", Solved: "correct"},
	},
}

// findAny is Find for the first of several choices that are separated by "|".
func (h Header) findAny(choices string) (columns, twins []int) {
	for choice := range strings.SplitSeq(choices, "|") {
		if columns, twins = h.Find(strings.TrimSpace(choice)); columns != nil {
			break
		}
	}
	return columns, twins
}

func (h Header) hasAll(signature string) bool {
	for choices := range strings.SplitSeq(signature, ",") {
		if columns, _ := h.findAny(choices); columns == nil {
			return false
		}
	}
	return true
}

func (h Header) preset() preset {
	for _, known := range presets {
		if h.hasAll(known.signature) {
			return known
		}
	}
	return preset{name: "by column names"}
}

// IsEventLog reports whether the header is that of RoboMission's edits and runs, which look much like attempts.
func (h Header) IsEventLog() bool {
	return h.hasAll("student, problem, attempt, event_type") || h.hasAll("task_session, granularity")
}
