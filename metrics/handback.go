package metrics

import (
	"strings"

	"example.com/pipeline/table"
)

// The columns from which a live system can resume an updater.

func (m model) column(prefix string) string { return prefix + strings.ReplaceAll(m.Name, "-", "_") }

// studentRatingColumns are short numbers, since they are a third of the largest table.
func (f *figures) studentRatingColumns() (columns []table.Column) {
	for _, m := range f.updaters {
		columns = append(columns, table.Logits(m.column("theta_"), "Rating, "+m.Name,
			"The student's last ability rating, by the "+m.Name+" updater.", rounded(m.Ability, 1000)))
		columns = append(columns, m.countColumn(m.StudentsCountBy, m.StudentCount)...)
	}
	return columns
}

func (f *figures) taskCountColumns() (columns []table.Column) {
	for _, m := range f.updaters {
		columns = append(columns, m.countColumn(m.TasksCountBy, m.TaskCount)...)
	}
	return columns
}

// countColumn is left out where it would repeat the attempts.
func (m model) countColumn(countsBy string, counts []float64) []table.Column {
	if countsBy == "" {
		return nil
	}
	return []table.Column{table.Number(m.column("n_"), "Count, "+m.Name, "What that updater's rate has decayed with: "+countsBy+".", rounded(counts, 10))}
}

func rounded(values []float64, parts float64) []float64 {
	return table.Map(values, func(value float64) float64 { return roundedTo(value, parts) })
}
