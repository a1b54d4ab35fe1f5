package ingest

import (
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"

	"example.com/pipeline/history"
	"example.com/pipeline/ingest/internal/catalogue"
	"example.com/pipeline/ingest/internal/layout"
	"example.com/pipeline/ingest/internal/tabular"
	"example.com/pipeline/ingest/internal/value"
	"example.com/pipeline/table"
)

// assemble gives tasks and texts their final numbers, which no longer depend on the order of reading.
func (r *reader) assemble() (*history.Log, error) {
	values := r.merged.Values
	if len(values.Student) == 0 {
		return nil, &Refusal{Cause: "there are no attempts up to " + r.request.AsOf.Format(time.DateOnly), Remedy: "Give --as-of a later date."}
	}
	if err := r.checkStudents(); err != nil {
		return nil, err
	}
	var hiding sync.WaitGroup
	defer hiding.Wait()
	hiding.Go(r.hideNames)
	log := &history.Log{Students: r.studentIDs(), Zone: r.zone, HasClock: r.hasClock()}

	if allocator := r.request.Allocator; allocator != nil {
		log.Allocate = allocator.Allocate
	}
	r.hideOwnGroups(values.Attributes[history.Group], values.Student)
	answers, err := r.shared.Answers.Resolve(values.Attributes[history.Answer])
	if err != nil {
		return nil, err
	}
	log.Dictionaries = r.sortDictionaries(values, answers)
	taskIDs := r.shared.Tasks.List()
	log.Catalogue = catalogue.Join(r.editions(), r.describeTasks(values, log.Dictionaries), plain(r.settings.ExcludeTasks), arrow.Date32(r.lastDay()))
	renumber(values.Task, taskIDs, table.Map(log.Catalogue.Tasks, func(task history.Task) string { return task.ID }))
	log.Catalogue.Unordered = !catalogue.HasTeachingOrder(log.Catalogue, values.Student, values.Task, log.Students.Len())

	log.Attempts = history.NewAttempts(values)
	hiding.Wait()
	for _, in := range r.inputs {
		log.Files = append(log.Files, r.account(in))
		for _, row := range in.rejected() {
			log.Rejected = append(log.Rejected, history.Rejection{File: in.shownName, Line: row.Line, Reason: row.Reason})
		}
	}
	return log, nil
}

// sortDictionaries numbers the texts of each attribute in their order, and drops the columns that have none.
func (r *reader) sortDictionaries(values history.Values, answers []string) map[history.Attribute][]string {
	dictionaries := map[history.Attribute][]string{}
	for _, attribute := range history.Attributes {
		if attribute.Kind == history.Count {
			continue
		}
		column, spellings := values.Attributes[attribute.Role], answers
		if attribute.Kind != history.FreeText {
			spellings = table.Map(r.shared.Dictionaries[attribute.Role].List(), func(text string) string { return respell(text, attribute.Kind) })
		}
		texts := slices.Compact(slices.Sorted(slices.Values(slices.DeleteFunc(used(column, spellings), isEmpty))))
		renumber(column, spellings, texts)
		if len(texts) == 0 {
			delete(values.Attributes, attribute.Role)
		} else {
			dictionaries[attribute.Role] = texts
		}
	}
	return dictionaries
}

// respell gives equal lists one text, and "" for none. A group may well be called NA, but a concept or a level is missing.
func respell(text string, kind history.Kind) string {
	switch {
	case kind == history.List:
		return strings.Join(slices.DeleteFunc(history.SplitList(text), value.IsMissing), history.ListJoint)
	case kind == history.Description && value.IsMissing(text):
		return ""
	}
	return text
}

func isEmpty(text string) bool { return text == "" }

// checkStudents catches an `id` that numbers the rows, while the students are in a column with an unknown name.
func (r *reader) checkStudents() error {
	for _, in := range r.withAttempts() {
		if in.layout.StudentIsID && len(in.layout.Spare()) > 0 && len(r.merged.Students) == len(r.merged.Student) && len(r.merged.Student) > 1 {
			in.Refused = in.refuseIDForStudent("id differs in every row")
			return in.Refused
		}
	}
	return nil
}

func (r *reader) studentIDs() *array.String {
	ids := table.Map(r.merged.Students, func(student int32) string { return r.shared.Students.List()[student] })
	return table.Text("", "", "", ids).Values.(*array.String)
}

// used lists the ids that a column refers to.
func used(column []int32, ids []string) []string {
	seen := make([]bool, len(ids)+1)
	for _, index := range column {
		seen[index-history.None] = true
	}
	var list []string
	for index, id := range ids {
		if seen[index-history.None] {
			list = append(list, id)
		}
	}
	return list
}

// renumber makes a column of indexes into one list of ids refer to another, or to None where that lacks the id.
func renumber(column []int32, from, to []string) {
	places := make(map[string]int32, len(to))
	for index, id := range to {
		places[id] = int32(index)
	}
	numbers := []int32{history.None}
	for _, id := range from {
		place, found := places[id]
		if !found {
			place = history.None
		}
		numbers = append(numbers, place)
	}
	for i, index := range column {
		column[i] = numbers[index-history.None]
	}
}

func (in *input) rejected() []tabular.BadRow {
	switch {
	case in.decoded != nil:
		return in.decoded.Rejected
	case in.part != nil:
		return in.part.Rejected
	}
	return nil
}

// account says what became of a file's rows, as far as that is known.
func (r *reader) account(in *input) history.File {
	file := history.File{Name: in.shownName, Role: in.role, Rejected: len(in.rejected())}
	if in.export != nil {
		file.Export = in.export.name
	}
	switch in.role {
	case history.RoleCatalogue:
		file.Layout, file.Columns = string(in.columns.Kind), in.columns.String()
		if in.part != nil {
			file.Rows, file.Kept, file.Superseded = in.part.Rows, in.part.Kept, in.part.Repeated
		}
	case history.RoleAttempts:
		if !in.assumed.OutOfMax {
			delete(in.layout.Columns, layout.MaxScore)
		}
		file.Layout, file.Columns = in.layout.Name, in.layout.String()
		if in.decoded != nil {
			r.accountAttempts(in, &file)
		}
	}
	return file
}

func (r *reader) accountAttempts(in *input, file *history.File) {
	d, tally := in.decoded, in.tally
	file.Rows, file.Kept, file.Superseded, file.Skipped = d.Rows, tally.Kept, tally.Superseded, d.Skipped+tally.Later
	file.Withdrawn, file.Partial, file.MayBeCut = tally.Withdrawn, tally.Partial, in.mayBeCut
	file.LostEnds, file.DateFormat = tally.LostEnds, d.Ordering().Form
	if in.layout.Has(layout.Time) {
		file.LostTimes = tally.NoTime
	}
	if d.Counter && d.Starts.Dates > 0 {
		file.DateFormat = "a counter, not dates"
	}
	if d.HasDates() && d.Attempts > 0 {
		zone := value.NewZone(r.zone)
		if first, last := zone.Day(d.First), min(zone.Day(d.Last), r.lastDay()); first <= last {
			file.FirstDay, file.LastDay, file.Dated = arrow.Date32(first), arrow.Date32(last), true
		}
	}
}
