package simulate

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"
)

// ErrNotEmpty is the refusal to write among files that are already there.
var ErrNotEmpty = errors.New("is not empty; choose another --out, or remove it")

// Write puts the weekly exports in dir/exports and the truth in dir/truth. If it fails, it leaves none of its files.
// Progress, which may be nil, is told the attempts written.
func Write(ctx context.Context, dir string, o Options, progress func(done, total int64)) error {
	w, err := newWorld(o)
	if err != nil {
		return err
	}
	exportsDir, truthDir := filepath.Join(dir, "exports"), filepath.Join(dir, "truth")
	if err := prepare(exportsDir, truthDir); err != nil {
		return err
	}
	files := &output{}
	err = errors.Join(writeAll(ctx, w, files, exportsDir, truthDir, progress), files.close())
	if err != nil {
		files.remove()
	}
	return err
}

func prepare(dirs ...string) error {
	for _, dir := range dirs {
		entries, err := os.ReadDir(dir)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if len(entries) > 0 {
			return fmt.Errorf("%s %w", dir, ErrNotEmpty)
		}
	}
	for _, dir := range dirs {
		if err := os.MkdirAll(dir, 0o777); err != nil {
			return err
		}
	}
	return nil
}

// writeAll simulates on one core and writes on another.
func writeAll(ctx context.Context, w *world, files *output, exportsDir, truthDir string, progress func(done, total int64)) error {
	students, err := writeTruth(files, truthDir, w)
	if err != nil {
		return err
	}
	exports := newExports(files, exportsDir, w)
	group, ctx := errgroup.WithContext(ctx)
	days := make(chan *batch, 1)
	group.Go(func() error {
		defer close(days)
		return w.run(ctx, func(b *batch) error {
			select {
			case days <- b:
				return nil
			case <-ctx.Done():
				return ctx.Err()
			}
		})
	})
	group.Go(func() error {
		for b := range days {
			if err := errors.Join(exports.add(b), students.add(b)); err != nil {
				return err
			}
			if progress != nil {
				progress(int64(b.before+len(b.attempts)), int64(w.Attempts))
			}
		}
		return nil
	})
	return group.Wait()
}
