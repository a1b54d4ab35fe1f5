package report

import (
	"encoding/json"
	"io"
	"math"

	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// WriteSummary writes the summary table's one row as a JSON object, with the last seven days under "this_week".
func (r Report) WriteSummary(out io.Writer) error {
	if err := schema.Check(r.Tables); err != nil {
		return err
	}
	summary := map[string]json.RawMessage{}
	for _, column := range schema.SummaryTable.In(r.Tables).Columns {
		summary[column.Name] = jsonValue(column, 0)
	}
	week, measures := schema.ThisWeekTable.In(r.Tables), map[string]json.RawMessage{}
	for row := range week.Rows() {
		measures[week.Of(schema.Measure).Text(row)] = jsonValue(week.Of(schema.ThisWeek), row)
	}
	var err error
	if summary[week.Name], err = json.Marshal(measures); err != nil {
		return err
	}
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(summary)
}

func jsonValue(column table.Column, row int) json.RawMessage {
	switch {
	case column.IsNull(row):
		return json.RawMessage("null")
	case column.Kind == table.KindText || column.Kind == table.KindDate || column.Kind == table.KindTime:
		quoted, _ := json.Marshal(column.Text(row)) // a string always encodes
		return quoted
	}
	return json.RawMessage(column.Text(row))
}

// Summary is the part of summary.json that the program reads back, also from the reports of earlier versions.
type Summary struct {
	AsOf         string  `json:"as_of"`
	Attempts     int     `json:"attempts"`
	Students     int     `json:"students"`
	Tasks        int     `json:"tasks"`
	Rejected     int     `json:"rejected"`
	Findings     int     `json:"findings"`
	NewFindings  int     `json:"new_findings"`
	SuccessRatio float64 `json:"success_ratio"`
	ThisWeek     struct {
		Attempts       int `json:"attempts"`
		ActiveStudents int `json:"active_students"`
	} `json:"this_week"`
}

// ParseSummary reads what WriteSummary wrote. An undefined success ratio is NaN.
func ParseSummary(encoded []byte) (Summary, error) {
	summary := Summary{SuccessRatio: math.NaN()}
	err := json.Unmarshal(encoded, &summary)
	return summary, err
}
