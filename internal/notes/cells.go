package notes

import (
	"cmp"
	"fmt"
	"time"

	"github.com/zeebo/xxh3"

	"example.com/pipeline/ingest"
	"example.com/pipeline/metrics"
	"example.com/pipeline/report"
)

// cells holds texts by the finding's id and the field's name. A row or a column that was deleted has no entry, and a cell
// that was emptied has "".
type cells map[string]map[string]string

func (c *cells) set(id, name, value string) {
	row := (*c)[id]
	put(&row, name, value)
	put(c, id, row)
}

// cellsOf joins the rows that share an id, as a copied row does, and adds their subjects to a map.
func cellsOf(rows []report.NoteRow, subjects map[string]string) (all cells) {
	for _, row := range rows {
		id := cmp.Or(row.ID, idOfAdded(row))
		subjects[id] = cmp.Or(subjects[id], row.Subject)
		for name, value := range row.Cells {
			if name == fixedOn {
				value = isoOrAsTyped(value)
			}
			all.set(id, name, join(separators[name], all[id][name], value))
		}
	}
	return all
}

// idOfAdded names a row that was added by hand after its subject, or else after all that it says.
func idOfAdded(row report.NoteRow) string {
	return metrics.AddedByHand + hash(cmp.Or(row.Subject, fmt.Sprint(row.Cells)))
}

func hash(text string) string { return fmt.Sprintf("%016x", xxh3.HashString(text))[:12] }

func isoOrAsTyped(typed string) string {
	if day, understood := ingest.ParseDay(typed); understood {
		return day.Format(time.DateOnly)
	}
	return typed
}
