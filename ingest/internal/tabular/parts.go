package tabular

import (
	"io"
	"os"

	"example.com/pipeline/internal/duck"
)

const (
	// A part of a text ends once it has so many rows or bytes.
	partRows  = 90_000
	partBytes = 8 << 20
	// mostUncut is the size up to which a text with one core is read whole. DuckDB holds on to all that it has read of a file.
	mostUncut = 128 << 20
)

// cut is a place between two records of the staged text, with so many rows and bytes before it.
type cut struct{ rows, bytes int }

// note keeps what DuckDB must be told of a record, which has just been counted. The first cut is after the header.
func (s *Staged) note(length, ending int) {
	s.longest, s.size = max(s.longest, length), s.size+length+ending
	if n := len(s.cuts); n == 0 || s.Rows-s.cuts[n-1].rows >= partRows || s.size-s.cuts[n-1].bytes >= partBytes {
		s.cuts = append(s.cuts, cut{s.Rows, s.size})
	}
}

// parts are the queries for the columns: several, where that makes use of the cores or saves memory.
func (s *Staged) parts(columns []int) (parts []duck.Part) {
	if len(s.cuts) <= 2 || (s.Cores <= 1 && s.size <= mostUncut) {
		return []duck.Part{func(run func(string) error) error { return run(s.query(columns, s.path)) }}
	}
	for i, from := range s.cuts {
		to := s.size
		if i+1 < len(s.cuts) {
			to = s.cuts[i+1].bytes
		}
		parts = append(parts, func(run func(string) error) error {
			path, err := s.table.options.Scratch.Write(func(out io.Writer) error { return s.copyPart(out, from.bytes, to) })
			if err != nil {
				return err
			}
			defer os.Remove(path)
			return run(s.query(columns, path))
		})
	}
	return parts
}

// copyPart writes the header and the bytes between two cuts. If the file has shrunk, the count of its rows will tell.
func (s *Staged) copyPart(out io.Writer, from, to int) error {
	text, err := os.Open(s.path)
	if err != nil {
		return err
	}
	defer text.Close()
	if _, err := io.Copy(out, io.LimitReader(text, int64(s.cuts[0].bytes))); err != nil {
		return err
	}
	if _, err := text.Seek(int64(from), io.SeekStart); err != nil {
		return err
	}
	_, err = io.Copy(out, io.LimitReader(text, int64(to-from)))
	return err
}
