package simulate

import (
	"encoding/csv"
	"errors"
	"path/filepath"
	"strconv"

	"example.com/pipeline/history"
)

// marker keeps a run from reading the folder as exports.
const marker = ".pipeline"

// writeTruth writes the tasks, the concepts and the faults, and returns the file that the students are added to as they arrive.
func writeTruth(files *output, dir string, w *world) (*studentsFile, error) {
	err := errors.Join(
		files.writeCSV(filepath.Join(dir, marker), nil),
		files.writeCSV(filepath.Join(dir, "tasks.csv"), w.course.truthRows()),
		files.writeCSV(filepath.Join(dir, "concepts.csv"), w.course.conceptRows()),
		files.writeCSV(filepath.Join(dir, "faults.csv"), w.course.faultRows()),
	)
	if err != nil {
		return nil, err
	}
	file, err := files.create(filepath.Join(dir, "students.csv"))
	if err != nil {
		return nil, err
	}
	students := &studentsFile{rows: csv.NewWriter(file), groups: groupNames(w.Groups)}
	return students, students.rows.Write([]string{"student", "ability", "group", "class"})
}

func (c *course) truthRows() [][]string {
	rows := [][]string{{"task", "name", "level", "phase", "difficulty", "late_difficulty", "discrimination", "typical_time"}}
	for i, t := range c.tasks {
		listed, discrimination := c.catalogue.Tasks[i], "1"
		if t.blind {
			discrimination = "0"
		}
		rows = append(rows, []string{
			listed.ID, listed.Name, c.catalogue.Levels[listed.Level].Label, c.catalogue.Phases[listed.Phase].Label,
			decimal(t.difficulty), decimal(t.difficulty + t.lateShift), discrimination, decimal(t.seconds),
		})
	}
	return rows
}

func (c *course) conceptRows() [][]string {
	rows := [][]string{{"concept", "rate"}}
	for _, k := range c.concepts {
		rows = append(rows, []string{k.Name, decimal(k.Rate)})
	}
	return rows
}

func (c *course) faultRows() [][]string {
	rows := [][]string{{"kind", "task", "name", "level", "detail", "concept"}}
	for _, fault := range c.faults {
		var listed history.Task
		if fault.Task != history.None {
			listed = c.catalogue.Tasks[fault.Task]
		}
		rows = append(rows, []string{fault.Kind, listed.ID, listed.Name, ordinal(fault.Level), fault.Detail, fault.Concept})
	}
	return rows
}

type studentsFile struct {
	rows    *csv.Writer
	groups  []string
	written int
}

func (f *studentsFile) add(b *batch) error {
	for _, s := range b.newcomers {
		group := ""
		if s.Group != history.None {
			group = f.groups[s.Group]
		}
		if err := f.rows.Write([]string{ordinal(f.written), decimal(s.Ability), group, ordinal(s.Class)}); err != nil {
			return err
		}
		f.written++
	}
	f.rows.Flush()
	return f.rows.Error()
}

func decimal(value float64) string { return strconv.FormatFloat(value, 'f', 4, 64) }

// ordinal counts an index from 1.
func ordinal(index int) string {
	if index == history.None {
		return ""
	}
	return strconv.Itoa(index + 1)
}
