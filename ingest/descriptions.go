package ingest

import (
	"slices"

	"example.com/pipeline/history"
	"example.com/pipeline/ingest/internal/catalogue"
	"example.com/pipeline/ingest/internal/layout"
)

// describeTasks lists the attempted tasks, in the order of their first attempts, as the latest attempt that says so describes
// each. It takes the descriptions out of the attempts.
func (r *reader) describeTasks(values history.Values, dictionaries map[history.Attribute][]string) []catalogue.Attempted {
	ids := r.shared.Tasks.List()
	latest := map[history.Attribute][]int32{}
	latest[history.Concepts], _ = latestBy(values.Task, len(ids), values.Attributes[history.Concepts])
	for _, attribute := range history.Attributes {
		if column := values.Attributes[attribute.Role]; attribute.Kind == history.Description && column != nil {
			latest[attribute.Role] = r.describe(layout.Role(attribute.Role), column, values)
			delete(values.Attributes, attribute.Role)
		}
	}
	text := func(attribute history.Attribute, task int32) string {
		if latest[attribute] == nil {
			return ""
		}
		return history.At(dictionaries[attribute], int(latest[attribute][task]))
	}
	attempted, seen := make([]catalogue.Attempted, 0, len(ids)), make([]bool, len(ids))
	for i := 0; i < len(values.Task) && len(attempted) < len(ids); i++ {
		if task := values.Task[i]; !seen[task] {
			seen[task] = true
			attempted = append(attempted, catalogue.Attempted{
				ID: ids[task], Name: text(history.TaskName, task), Level: text(history.TaskLevel, task),
				Concepts: history.SplitList(text(history.Concepts, task)),
			})
		}
	}
	delete(dictionaries, history.TaskName)
	delete(dictionaries, history.TaskLevel)
	return attempted
}

// describe gives each task's latest value, or nil where the column is not about tasks. A `name` or a `level` may as well be the
// student's, so unless the settings name it, it must change far less within a task than within a student.
func (r *reader) describe(role layout.Role, column []int32, values history.Values) []int32 {
	tasks := len(r.shared.Tasks.List())
	latest, withinTasks := latestBy(values.Task, tasks, column)
	_, withinStudents := latestBy(values.Student, len(r.merged.Students), column)
	inputs := r.withAttempts()
	isGiven := slices.ContainsFunc(inputs, func(in *input) bool { return in.settings.given[role] != "" })
	// Where each class keeps to one level, it changes within neither. A name that does so may still be a student's.
	dividesTasks := role == layout.Level && withinTasks == 0 && slices.Max(column) > 0
	if isGiven || dividesTasks || (2*withinTasks < withinStudents && withinTasks <= tasks) {
		return latest
	}
	for _, in := range inputs {
		delete(in.layout.Columns, role)
	}
	return nil
}

// latestBy gives each key's latest value other than None, and counts how often such a value changed. A nil column gives nil.
func latestBy(keys []int32, count int, column []int32) (latest []int32, changes int) {
	if column == nil {
		return nil, 0
	}
	latest = slices.Repeat([]int32{history.None}, count)
	for i, is := range column {
		if was := latest[keys[i]]; is != history.None && is != was {
			if latest[keys[i]] = is; was != history.None {
				changes++
			}
		}
	}
	return latest, changes
}
