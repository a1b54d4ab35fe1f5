package ingest

import (
	"bytes"
	"encoding/base64"
	"strings"
	"testing"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/ipc"
	"github.com/apache/arrow-go/v18/arrow/memory"
	"github.com/apache/arrow-go/v18/parquet/pqarrow"
)

func TestParquetDurationsHaveTheUnitOfTheirArrowSchema(t *testing.T) {
	var schema bytes.Buffer
	fields := []arrow.Field{{Name: "time_sec", Type: arrow.FixedWidthTypes.Duration_ns}}
	check(ipc.NewWriter(&schema, ipc.WithSchema(arrow.NewSchema(fields, nil))).Close())
	file := parquetWith("SELECT 1 AS user, 1 item, 1 correct, 1500000000::BIGINT time_sec", "ARROW:schema", base64.StdEncoding.EncodeToString(schema.Bytes()))
	wantSame(t, attempts(files{"a.parquet": file}.read(t, "")), []string{"1 1 1 1.5"})
}

func TestSparksTimestampsAreInstants(t *testing.T) {
	for kind, want := range map[string]string{"timestamp": "10:00:00", "timestamp_ntz": "09:00:00"} {
		file := parquetWith("SELECT 1 AS user, 1 item, 1 correct, TIMESTAMP '2018-01-01 10:00:00' AS start",
			"org.apache.spark.sql.parquet.row.metadata", `{"fields":[{"name":"tags","type":{}},{"name":"start","type":"`+kind+`"}]}`)
		wantSame(t, attempts(files{"a.parquet": file}.read(t, `time_zone = "Europe/Prague"`)), []string{"1 1 1 2018-01-01T" + want})
	}
}

func TestPartitionFoldersGiveOnlyTheColumnsThatAreMissing(t *testing.T) {
	log := files{
		"task=it%27s%2F1/solved=true/part-0.parquet": parquet("SELECT 'a' AS user, TIMESTAMP '2018-01-01 10:00:00' AS start"),
		"student=9/part-0.parquet":                   parquet("SELECT 'b' AS user, 2 item, 0 correct, TIMESTAMP '2018-01-01 11:00:00' AS start"),
	}.read(t, "")
	wantSame(t, brief(log), "ait's/11 b20")
}

func TestTimestampsWithoutAZoneTakeThatOfTheirArrowSchema(t *testing.T) {
	for zone, want := range map[string]string{"Europe/Prague": "10:00:00", "": "09:00:00"} {
		var schema bytes.Buffer
		fields := []arrow.Field{{Name: "start", Type: &arrow.TimestampType{Unit: arrow.Nanosecond, TimeZone: zone}}}
		check(ipc.NewWriter(&schema, ipc.WithSchema(arrow.NewSchema(fields, nil))).Close())
		file := parquetWith("SELECT 1 AS user, 1 item, 1 correct, TIMESTAMP '2018-01-01 10:00:00' AS start",
			"ARROW:schema", base64.StdEncoding.EncodeToString(schema.Bytes()))
		for _, entry := range []string{"", "\n[[files]]\nmatch = '*'\nsql = 'FROM file'"} {
			wantSame(t, attempts(files{"a.parquet": file}.read(t, `time_zone = "Europe/Prague"`+entry)), []string{"1 1 1 2018-01-01T" + want})
		}
	}
}

func TestADaysLastNanosecondStaysInItsDay(t *testing.T) {
	for _, start := range []string{"'2018-01-01 23:59:59.9999997'::TIMESTAMP_NS", "'2018-01-02 00:59:59.9999997+01'::TIMESTAMPTZ_NS"} {
		log := files{"a.parquet": parquet("SELECT 1 AS user, 1 item, 1 correct, " + start + " AS start")}
		for _, entry := range []string{"", "[[files]]\nmatch = '*'\nsql = \"FROM file WHERE typeof(start) NOT LIKE '%_NS'\""} {
			wantSame(t, attempts(log.read(t, entry)), []string{"1 1 1 2018-01-01T23:59:59.999999"})
		}
	}
}

func TestDecimalsOfOver38DigitsKeepThem(t *testing.T) {
	wide := &arrow.Decimal256Type{Precision: 40, Scale: 2}
	schema := arrow.NewSchema([]arrow.Field{{Name: "user", Type: wide}, {Name: "item", Type: wide}, {Name: "correct", Type: arrow.FixedWidthTypes.Boolean}}, nil)
	rows, _, err := array.RecordFromJSON(memory.DefaultAllocator, schema,
		strings.NewReader(`[{"user": "12345678901234567890123", "item": "1.5", "correct": true}, {"user": "1", "item": "7", "correct": false}]`))
	check(err)
	var file bytes.Buffer
	check(pqarrow.WriteTable(array.NewTableFromRecords(schema, []arrow.RecordBatch{rows}), &file, 10, nil, pqarrow.DefaultWriterProps()))
	wantSame(t, attempts(files{"a.parquet": file.String()}.read(t, "")), []string{"12345678901234567890123 1.5 1", "1 7 0"})
}
