package tabular

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/pipeline/ingest/internal/value"
	"example.com/pipeline/internal/duck"
)

// ToParquet writes the whole file to the scratch folder. A column of text gets a type only if every one of its cells has it,
// and the columns of ids stay text.
func (t *Table) ToParquet(ctx context.Context, ids []int) (path string, err error) {
	staged, err := t.Stage(ctx)
	if err != nil {
		return "", err
	}
	defer staged.Close()
	if len(staged.Ragged) > 0 {
		return "", t.File.Refuse(staged.Ragged[0].Line, staged.Ragged[0].Reason, "Mend the row, or export the file again.")
	}
	kinds, err := staged.commonKinds(ctx)
	if err != nil {
		return "", err
	}
	selected := make([]string, len(t.Header))
	for i, name := range t.ViewNames() {
		expression := t.cell(i)
		switch {
		case slices.Contains(ids, i):
			expression = fmt.Sprintf(`regexp_replace(nullif(trim(%s::VARCHAR), ''), '^(-?(0|[1-9]\d*))\.0+$', '\1')`, expression)
		case t.types == nil:
			expression = kinds[i].cast(expression)
		}
		selected[i] = expression + " AS " + duck.Quote(name)
	}
	path = t.options.Scratch.NewPath()
	return path, staged.blame(t.options.DB.Exec(ctx, copyToParquet("SELECT "+strings.Join(selected, ", ")+" FROM "+staged.from(), path)))
}

func copyToParquet(query, path string) string {
	return fmt.Sprintf("COPY (%s) TO %s (FORMAT parquet, ROW_GROUP_SIZE 30720)", query, duck.Literal(path))
}

// kinds is the set of types that cells could have.
type kinds uint8

const (
	integer kinds = 1 << iota
	number
	numberWithComma
	boolean
	date
	zonedTime
	zonelessTime
	// anyKind is what a column is until it has a value.
	anyKind kinds = 0xff
)

// casts is by the position of each kind's bit, so the narrowest comes first.
var casts = []string{
	"try_cast(%s AS BIGINT)", "try_cast(%s AS DOUBLE)", "try_cast(replace(%s, ',', '.') AS DOUBLE)", "try_cast(%s AS BOOLEAN)",
	"try_cast(%s AS DATE)", "try_cast(%s AS TIMESTAMPTZ)", "try_cast(%s AS TIMESTAMP)",
}

func (k kinds) cast(column string) string {
	for bit, cast := range casts {
		if k != anyKind && k&(1<<bit) != 0 {
			return fmt.Sprintf(cast, "nullif(upper(trim("+column+")), 'NAN')")
		}
	}
	return column
}

func (s *Staged) commonKinds(ctx context.Context) ([]kinds, error) {
	if s.table.types != nil {
		return nil, nil
	}
	common := slices.Repeat([]kinds{anyKind}, len(s.table.Header))
	dates := value.NewDates(value.DateFormat{}, false, time.UTC, time.UTC)
	err := s.EachRow(ctx, upTo(len(common)), func(cells []string) {
		for i, cell := range cells {
			if common[i] != 0 && !value.IsMissing(cell) {
				common[i] &= kindsOf(cell, dates, s.table.Delimiter)
			}
		}
	})
	return common, err
}

func kindsOf(cell string, dates *value.Dates, delimiter byte) kinds {
	if _, ok := value.Integer(cell); ok {
		return integer | number | numberWithComma
	}
	if strings.EqualFold(cell, "true") || strings.EqualFold(cell, "false") {
		return boolean
	}
	if strings.Trim(cell, "0123456789.,-+eE") == "" && strings.ContainsAny(cell, ".,") {
		if _, err := strconv.ParseFloat(cell, 64); err == nil {
			return number
		}
		if _, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64); err == nil && delimiter == ';' {
			return numberWithComma
		}
	}
	if _, ok := dates.Parse(cell); !ok || len(cell) < len(time.DateOnly) || cell[4] != '-' {
		return 0
	}
	switch clock := cell[len(time.DateOnly):]; {
	case clock == "":
		return date | zonelessTime
	case strings.Trim(clock, "0123456789 T:.+-Z") != "":
		return 0
	case strings.ContainsAny(clock, "Z+-"):
		return zonedTime
	}
	return zonelessTime
}
