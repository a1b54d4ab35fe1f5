package tabular

import (
	"encoding/base64"
	"encoding/json"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/ipc"
)

// Annotation is what a Parquet file's writer says of a column beyond its type, which DuckDB does not pass on.
type Annotation struct {
	// Seconds is the unit of a duration, which pandas and Polars store as a bare integer.
	Seconds float64
	// UTC marks timestamps that are instants, although the INT96 of Spark and pandas stores them with no zone.
	UTC bool
}

// The keys under which Arrow and Spark keep their own schemas in the footer.
const (
	arrowSchemaKey = "ARROW:schema"
	sparkSchemaKey = "org.apache.spark.sql.parquet.row.metadata"
)

// annotations goes by column name. An absent or unreadable schema says nothing.
func annotations(arrowSchema, sparkSchema string) map[string]Annotation {
	found := map[string]Annotation{}
	if stream, err := ipc.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(arrowSchema))); err == nil {
		defer stream.Release()
		for _, field := range stream.Schema().Fields() {
			switch stated := field.Type.(type) {
			case *arrow.DurationType:
				found[strings.TrimSpace(field.Name)] = Annotation{Seconds: stated.Unit.Multiplier().Seconds()}
			case *arrow.TimestampType:
				found[strings.TrimSpace(field.Name)] = Annotation{UTC: stated.TimeZone != ""}
			}
		}
	}
	var spark struct {
		Fields []struct {
			Name string          `json:"name"`
			Type json.RawMessage `json:"type"`
		} `json:"fields"`
	}
	if json.Unmarshal([]byte(sparkSchema), &spark) == nil {
		for _, field := range spark.Fields {
			if string(field.Type) == `"timestamp"` {
				found[strings.TrimSpace(field.Name)] = Annotation{UTC: true}
			}
		}
	}
	return found
}
