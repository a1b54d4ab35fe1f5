package ingest

import (
	"bytes"
	"encoding/base64"
	"testing"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/ipc"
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
