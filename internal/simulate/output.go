package simulate

import (
	"encoding/csv"
	"errors"
	"os"
	"slices"
)

// output makes new files and folders, and remembers them so that a failed run can take back exactly what it wrote.
type output struct {
	paths []string
	files []*os.File
}

func (o *output) mkdir(path string) error {
	err := os.Mkdir(path, 0o777)
	if err == nil {
		o.paths = append(o.paths, path)
	}
	return err
}

func (o *output) create(path string) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil {
		o.paths, o.files = append(o.paths, path), append(o.files, file)
	}
	return file, err
}

func (o *output) writeCSV(path string, rows [][]string) error {
	file, err := o.create(path)
	if err != nil {
		return err
	}
	return errors.Join(csv.NewWriter(file).WriteAll(rows), file.Close())
}

// close closes the files that are still open.
func (o *output) close() error {
	var failures []error
	for _, file := range o.files {
		if err := file.Close(); !errors.Is(err, os.ErrClosed) {
			failures = append(failures, err)
		}
	}
	return errors.Join(failures...)
}

func (o *output) remove() {
	for _, path := range slices.Backward(o.paths) {
		_ = os.Remove(path) // the failure that led here is the one to report
	}
}
