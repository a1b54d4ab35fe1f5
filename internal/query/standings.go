package query

import (
	"cmp"
	"context"
	_ "embed"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/memory"

	"example.com/pipeline/estimate"
	"example.com/pipeline/table"
)

//go:embed standings.sql
var standingsView string

// standingsName is a table that only SQL has. It may be as long as the history, and holds students' ids.
const standingsName = "student_concepts"

var standingsSchema = arrow.NewSchema([]arrow.Field{
	{Name: "student", Type: arrow.PrimitiveTypes.Int32},
	{Name: "concept", Type: arrow.PrimitiveTypes.Int32},
	{Name: "attempts", Type: arrow.PrimitiveTypes.Int32},
	{Name: "solved", Type: arrow.PrimitiveTypes.Int32},
	{Name: "standing", Type: arrow.PrimitiveTypes.Float32},
	{Name: "strength", Type: arrow.PrimitiveTypes.Float32},
	{Name: "strength_se", Type: arrow.PrimitiveTypes.Float32},
	{Name: "weak", Type: arrow.FixedWidthTypes.Boolean},
}, nil)

func (d *Database) loadStandings(ctx context.Context) error {
	rows := array.NewRecordBuilder(memory.DefaultAllocator, standingsSchema)
	err := estimate.Standings(ctx, d.exports.Log, func(student int32, standings []estimate.Standing) {
		for _, s := range standings {
			for i, value := range [...]int32{student, s.Concept, s.Attempts, s.Solved} {
				rows.Field(i).(*array.Int32Builder).Append(value)
			}
			for i, value := range [...]float32{float32(s.Chance()), s.Strength, s.StrengthSE} {
				rows.Field(4 + i).(*array.Float32Builder).Append(value)
			}
			rows.Field(7).(*array.BooleanBuilder).Append(s.IsWeak())
		}
	})
	if err != nil {
		return err
	}
	var names []string
	if concepts := d.exports.Log.ConceptMap(); concepts != nil {
		names = concepts.Names
	}
	return cmp.Or(
		d.loadStudents(ctx), d.loadLookup(ctx, "_concept_names", table.Text("id", "", "", names)),
		d.db.Load(ctx, "_standings", rows.NewRecordBatch()), d.db.Exec(ctx, standingsView),
	)
}
