package run

import (
	"context"
	"errors"
	"io"
	"os"
	"sync"

	"example.com/pipeline/ingest"
	"example.com/pipeline/internal/notes"
	"example.com/pipeline/internal/query"
	"example.com/pipeline/report"
	"example.com/pipeline/table"
)

// Check tells how each file would be read.
func Check(ctx context.Context, job Job, out io.Writer, observer Observer) error {
	return job.inTemporaryFolder(ctx, func(ctx context.Context) error {
		defer spareProcessors()()
		return ingest.Check(ctx, job.request(ctx, false, observer), out)
	})
}

// alignedRows bounds what Query holds in memory to line up its columns.
const alignedRows = 10_000

// Query prints the result of SQL, in aligned columns or as CSV.
func Query(ctx context.Context, job Job, sql string, aligned bool, out io.Writer, observer Observer) error {
	return job.inTemporaryFolder(ctx, func(ctx context.Context) error {
		job.takeNotes(&notes.Ledger{}, nil, observer)
		exports, err := job.read(ctx, true, observer)
		if err != nil {
			return err
		}
		defer exports.Close()
		tables := sync.OnceValues(func() (table.Set, error) { return job.analyse(ctx, exports, observer) })
		database, err := query.Open(ctx, job.database(), exports, job.Settings.Models, tables)
		if err != nil {
			return err
		}
		defer database.Close()
		if !aligned {
			return database.Stream(ctx, sql, report.NewCSV(out).Write)
		}
		result, err := database.Query(ctx, sql, alignedRows)
		if err != nil {
			return err
		}
		if result.Rows() == alignedRows {
			defer observer.Warn("a table shows at most 10,000 rows; --format csv gives them all")
		}
		return report.WriteAligned(out, result)
	})
}

func (j *Job) inTemporaryFolder(ctx context.Context, work func(context.Context) error) (err error) {
	if j.Scratch, err = os.MkdirTemp("", "pipeline-"); err != nil {
		return &Failure{Code: Failed, Message: err.Error() + "\nSet TMPDIR to a folder that this user can write."}
	}
	defer func() { err = errors.Join(err, os.RemoveAll(j.Scratch)) }()
	j.Exclude = append(j.Exclude, j.Scratch)
	return withinMemory(ctx, j.Memory, true, work)
}
