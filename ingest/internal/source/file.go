// Package source finds the files under the paths that a user names, and looks inside archives and workbooks.
package source

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"sync/atomic"

	"example.com/pipeline/ingest/internal/refusal"
)

// Format is how a file holds its table.
type Format int

// A sheet of a workbook becomes Text.
const (
	Text Format = iota
	Parquet
	Unsupported // may well hold data, in a format that is not read
)

// File is one table: a file, a member of an archive or a sheet.
type File struct {
	// Name is the path from the PATH argument down, through any archive. Origin is the same from the root.
	Name, Origin string
	// Stem is the base name without its extensions, or the name of the sheet.
	Stem string
	// Bundle is the innermost zip or workbook that holds the file, or nil.
	Bundle *File
	Format Format
	// Size is the number of bytes on disk, which for a packed file is less than Open yields.
	Size int64
	// Path is where the bytes lie as they are, or "" if they are packed.
	Path string
	// ExcelEpoch is the day that a sheet's dates count from, and 0 for anything but a sheet.
	ExcelEpoch int32
	// Refused is why the file cannot be opened.
	Refused error

	unpack func() (io.ReadCloser, error)
}

// IsSheet reports whether the file was made of a sheet, with one record for each row.
func (f *File) IsSheet() bool { return f.ExcelEpoch != 0 }

// Folder is the Origin of what holds the file.
func (f *File) Folder() string { return path.Dir(f.Origin) }

// Open returns the unpacked bytes. Its errors, and those of reading, are refusals.
func (f *File) Open() (io.ReadCloser, error) {
	open := f.unpack
	if f.Path != "" {
		open = func() (io.ReadCloser, error) { return os.Open(f.Path) }
	}
	content, err := open()
	if err != nil {
		return nil, f.unreadable(err)
	}
	return blamingReader{content, f}, nil
}

// blamingReader tells faults of the input from those of the scratch folder that it is copied to.
type blamingReader struct {
	io.ReadCloser
	file *File
}

func (r blamingReader) Read(buffer []byte) (int, error) {
	n, err := r.ReadCloser.Read(buffer)
	if err != nil && !errors.Is(err, io.EOF) {
		err = r.file.unreadable(err)
	}
	return n, err
}

func (f *File) unreadable(err error) error {
	if refusal.Is(err) {
		return err
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return f.Refuse(0, "cannot be read: "+pathError.Err.Error(), "Check the path and its permissions.")
	}
	return f.Damaged(err.Error())
}

// Refuse makes a refusal of the file, at a line unless that is 0.
func (f *File) Refuse(line int, cause, remedy string) error {
	return &refusal.Refusal{File: f.Name, Line: line, Cause: cause, Remedy: remedy}
}

// Ask makes a refusal that a [[files]] entry for this file mends. Each setting is a line of TOML.
func (f *File) Ask(line int, cause, remedy string, settings ...string) error {
	return &refusal.Refusal{File: f.Name, Line: line, Cause: cause, Remedy: remedy, Entry: refusal.Entry(f.Name, settings...)}
}

// Damaged refuses a file that its format's reader cannot get through.
func (f *File) Damaged(detail string) error {
	return f.Refuse(0, "the file is cut off or damaged ("+detail+")", ExportAgain)
}

// ExportAgain is the remedy for a file that no setting can mend.
const ExportAgain = "Export or copy it again, or leave it out with the setting ignore_files."

// Scratch hands out files in a private folder. Their names are numbers, so no input decides where anything is written.
type Scratch struct {
	dir  string
	next atomic.Int64
}

// NewScratch makes the folder inside parent, or among the system's temporary files if parent is "".
func NewScratch(parent string) (*Scratch, error) {
	dir, err := os.MkdirTemp(parent, "ingest-")
	if err != nil {
		return nil, err
	}
	dir, err = filepath.Abs(dir)
	return &Scratch{dir: dir}, err
}

// Dir is the folder.
func (s *Scratch) Dir() string { return s.dir }

// Remove deletes the folder with all in it.
func (s *Scratch) Remove() error { return os.RemoveAll(s.dir) }

// NewPath is a name that no file has yet.
func (s *Scratch) NewPath() string {
	return filepath.Join(s.dir, strconv.FormatInt(s.next.Add(1), 10))
}

// Create makes a file that only its owner can read.
func (s *Scratch) Create() (*os.File, error) {
	return os.OpenFile(s.NewPath(), os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
}

// Write fills a new file and returns its path.
func (s *Scratch) Write(fill func(io.Writer) error) (string, error) {
	out, err := s.Create()
	if err != nil {
		return "", err
	}
	if err = fill(out); err != nil {
		out.Close()
		os.Remove(out.Name())
		return "", err
	}
	return out.Name(), out.Close()
}

// Place gives a file's unpacked bytes a path in the folder: a link where it can, otherwise a copy.
func (s *Scratch) Place(file *File) (string, error) {
	if link := s.NewPath(); file.Path != "" && os.Symlink(file.Path, link) == nil {
		return link, nil
	}
	content, err := file.Open()
	if err != nil {
		return "", err
	}
	defer content.Close()
	return s.Write(func(out io.Writer) error {
		_, err := io.Copy(out, content)
		return err
	})
}
