// Package notes carries what people type into the workbooks' fix lists from one report to the next.
//
// Every workbook holds the notes that it was published with, so its edits can be told from what it merely repeats, however
// old it is and wherever it was copied to. The ledger takes in each edit once, and outlives the workbooks.
package notes

import (
	"encoding/json"
	"maps"
	"slices"

	"example.com/pipeline/metrics"
)

// Ledger holds every note, and what has been taken from each workbook. The zero value is empty.
type Ledger struct {
	Findings  map[string]*record `json:"findings,omitempty"`
	Workbooks map[string]reading `json:"workbooks,omitempty"`
}

// record is the notes on one finding.
type record struct {
	Subject string            `json:"subject"`
	Fields  map[string]*field `json:"fields"`
}

// reading is how a workbook was when it was last read.
type reading struct {
	Fingerprint string `json:"fingerprint,omitempty"`
	// Edition is a hash of the notes that it was published with. Where that changes, the file is another workbook.
	Edition string `json:"edition,omitempty"`
	// Edits are the cells that differed from those notes.
	Edits cells `json:"edits,omitempty"`
	// Trouble is why it could not be read.
	Trouble string `json:"trouble,omitempty"`
}

// Parse reads what Encode wrote.
func Parse(encoded []byte) (*Ledger, error) {
	ledger := &Ledger{}
	return ledger, json.Unmarshal(encoded, ledger)
}

// Encode gives the ledger as JSON that people can read too, or nil if it has nothing worth keeping.
func (l *Ledger) Encode() ([]byte, error) {
	troubled := slices.ContainsFunc(slices.Collect(maps.Values(l.Workbooks)), func(r reading) bool { return r.Trouble != "" })
	if len(l.Findings) == 0 && !troubled {
		return nil, nil
	}
	return json.MarshalIndent(l, "", "  ")
}

// Notes lists those that are not cleared, by their ids.
func (l *Ledger) Notes() []metrics.Note {
	var notes []metrics.Note
	for _, id := range slices.Sorted(maps.Keys(l.Findings)) {
		r := l.record(id)
		note := metrics.Note{ID: id, Subject: r.Subject, Owner: r.value(owner), Text: r.value(text), FixedOn: r.value(fixedOn)}
		if note.Owner+note.Text+note.FixedOn != "" {
			notes = append(notes, note)
		}
	}
	return notes
}

func (l *Ledger) record(id string) *record {
	if l.Findings[id] == nil {
		put(&l.Findings, id, &record{})
	}
	return l.Findings[id]
}

func (r *record) field(name string) *field {
	if r.Fields[name] == nil {
		put(&r.Fields, name, &field{})
	}
	return r.Fields[name]
}

func (r *record) value(name string) string {
	if r.Fields[name] == nil {
		return ""
	}
	return r.Fields[name].Value
}

// put sets a key of a map that may be nil.
func put[M ~map[string]V, V any](m *M, key string, value V) {
	if *m == nil {
		*m = M{}
	}
	(*m)[key] = value
}
