//go:build cgo

package metrics_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"example.com/pipeline/ingest"
	"example.com/pipeline/metrics"
	"example.com/pipeline/report"
	"example.com/pipeline/table/schema"
)

// The three stages take a folder of exports to a page.
func Example() {
	ctx := context.Background()
	exports, err := ingest.Read(ctx, ingest.Request{Paths: []string{"../data/sample"}, Settings: ingest.DefaultSettings()})
	if err != nil {
		log.Fatal(err)
	}
	defer exports.Close()

	tables, err := metrics.Tables(ctx, exports.Log, metrics.DefaultSettings(), nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("as of", schema.AsOf.In(schema.SummaryTable.In(tables)).At(0).FormattedString())

	var page strings.Builder
	if err := (report.Report{Title: "Sample course", Tables: tables}).WritePage(ctx, &page); err != nil {
		log.Fatal(err)
	}
	fmt.Println("the page has its title:", strings.Contains(page.String(), "<title>Sample course"))
	// Output:
	// as of 2025-03-30
	// the page has its title: true
}
