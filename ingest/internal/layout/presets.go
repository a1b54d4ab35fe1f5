package layout

import (
	"slices"
	"strings"
)

// Traits are what a known system's files mean beyond their columns.
type Traits struct {
	// Name is that of the preset, or "by column names".
	Name string
	// SkipsOpened is whether an unsolved row of 0 seconds was only opened.
	SkipsOpened bool
	// HasCatalogue is whether each row also describes its task.
	HasCatalogue bool
	// NeverQuotes is whether the system writes its tab-separated values as they are, quotes included.
	NeverQuotes bool
	// Duplicates is the Name of the layout in which the system exports the same answers another way.
	Duplicates string
	// UnsolvedWords and SkippedWords are outcomes that mean other things elsewhere.
	UnsolvedWords, SkippedWords []string
}

// preset is a known system's layout. Roles that it does not mention are found by the usual names.
type preset struct {
	Traits
	// signature lists the columns that a header must have.
	signature string
	// columns gives each role's names, of which the first that is there counts; "" leaves the role unfilled.
	columns map[Role]string
	// answer is the column of what the student gave, where its name would mean something else in another system.
	answer string
	// hierarchy is whether the columns that place a problem in the course are part of the task.
	hierarchy bool
	// A file with one of the columns repeatedIf may give an attempt in several rows, which then agree in the columns identity.
	repeatedIf, identity string
}

const (
	dataShopSteps        = "DataShop student-step"
	dataShopTransactions = "DataShop transactions"
)

func dataShop(name, duplicates string) Traits {
	return Traits{
		Name: name, Duplicates: duplicates, NeverQuotes: true, UnsolvedWords: []string{"error", "bug", "help"}, SkippedWords: []string{"unknown"},
	}
}

// The first that matches is taken.
var presets = []preset{
	{
		Traits:    Traits{Name: "RoboMission task sessions", SkipsOpened: true},
		signature: "id, student, task, solved, start, end, time_spent",
		columns:   map[Role]string{ID: "id", Student: "student", Task: "task", Solved: "solved", Start: "start", End: "end", Time: "time_spent"},
	},
	{
		Traits:    Traits{Name: "RoboMission attempts, autumn 2019", SkipsOpened: true, HasCatalogue: true}, // whose `time` is a logarithm
		signature: "id, student, item, start, solved, response_time_sec, item_order",
		columns:   map[Role]string{ID: "id", Student: "student", Task: "item", Solved: "solved", Start: "start", Time: "response_time_sec"},
		answer:    "program",
	},
	{
		Traits:    Traits{Name: "RoboMission attempts", SkipsOpened: true},
		signature: "id, student, problem, start, solved, time",
		columns:   map[Role]string{ID: "id", Student: "student", Task: "problem", Solved: "solved", Start: "start", Time: "time"},
		answer:    "program",
	},
	{
		Traits:    dataShop(dataShopSteps, dataShopTransactions),
		signature: "Anon Student Id, Problem Name, Step Name, First Attempt | Correct First Attempt",
		columns: map[Role]string{
			Student: "Anon Student Id", Task: "Problem Name+Step Name", Solved: "First Attempt | Correct First Attempt",
			Start: "Step Start Time | First Transaction Time", SpareStart: "First Transaction Time", Time: "Step Duration (sec)",
			Zone: "Time Zone", ID: "", End: "",
		},
		hierarchy: true, repeatedIf: "Problem View | Sample | Sample Name", identity: "Problem View | Step Duration (sec), Step End Time",
	},
	{
		Traits:    dataShop(dataShopTransactions, dataShopSteps),
		signature: "Anon Student Id, Problem Name, Outcome",
		columns: map[Role]string{
			Student: "Anon Student Id", Task: "Problem Name+Step Name | Problem Name", Solved: "Outcome",
			Start: "Time", Time: "Duration (sec)", Zone: "Time Zone", Actor: "Student Response Subtype", ID: "",
		},
		hierarchy: true, repeatedIf: "Transaction Id | Sample | Sample Name",
		identity: "Transaction Id | Duration (sec), Problem View, Attempt At Step", answer: "Input",
	},
	{
		Traits:    Traits{Name: "ASSISTments"}, // which repeats a row, with its id, for each skill
		signature: "order_id | problem_log_id, user_id, problem_id, correct, assistment_id | ms_first_response",
		columns: map[Role]string{
			ID: "order_id | problem_log_id", Student: "user_id", Task: "problem_id", Solved: "correct", Time: "ms_first_response",
		},
		answer: "answer_text",
	},
	{
		Traits:    Traits{Name: "ASSISTments 2015"},
		signature: "user_id, log_id, sequence_id, correct",
		columns:   map[Role]string{ID: "log_id", Student: "user_id", Task: "sequence_id", Solved: "correct"},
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

// findEach lists those that are there of some columns that are separated by commas.
func (h Header) findEach(list string) (found []int, all bool) {
	all = true
	for choices := range strings.SplitSeq(list, ",") {
		columns, _ := h.findAny(choices)
		found, all = append(found, columns...), all && columns != nil
	}
	return found, all
}

func (h Header) hasAll(signature string) bool {
	_, all := h.findEach(signature)
	return all
}

func (h Header) preset() preset {
	for _, known := range presets {
		if h.hasAll(known.signature) && !h.outdoes(known) {
			return known
		}
	}
	return preset{Traits: Traits{Name: "by column names"}}
}

// outdoes reports whether another column has a usual name for a required role, where the preset's own has none.
func (h Header) outdoes(known preset) bool {
	return slices.ContainsFunc(Required, func(role Role) bool {
		own, _ := h.findAny(known.columns[role])
		usual := h.where(func(column int) bool { return usualRole(h.Names[column]).role == role })
		return len(usual) > 0 && !slices.ContainsFunc(own, func(column int) bool { return slices.Contains(usual, column) })
	})
}

// hierarchy lists DataShop's Problem Hierarchy, or else its columns such as Level (Unit).
func (h Header) hierarchy() []int {
	if whole := h.named("Problem Hierarchy"); whole != nil {
		return whole[:1]
	}
	return h.where(func(column int) bool {
		kind, _, isLevel := strings.Cut(h.Names[column], "(")
		return isLevel && Key(kind) == "level"
	})
}

// IsEventLog reports whether the header is that of RoboMission's edits and runs, which look much like attempts.
func (h Header) IsEventLog() bool {
	return h.hasAll("student, problem, attempt, event_type") || h.hasAll("task_session, granularity")
}
