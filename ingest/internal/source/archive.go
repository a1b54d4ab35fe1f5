package source

import (
	"archive/zip"
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
)

// The limits on archives. Logs pack to a tenth, or at best a hundredth, of their size.
const (
	maxEntries      = 100_000
	maxNesting      = 4
	maxUnpacked     = 64 << 30
	maxInflation    = 500
	alwaysUnpacked  = 256 << 20
	unpackingBuffer = 256 << 10
)

func unpackedLimit(packed int64) int64 {
	return min(maxUnpacked, max(alwaysUnpacked, packed*maxInflation))
}

func (f *File) tooLarge() error {
	limit := humanize.IBytes(uint64(unpackedLimit(f.Size)))
	return f.Refuse(0, "unpacks to over "+limit+", the limit for an archive of its size", "Unpack it yourself if it is a real export.")
}

// add lists a file, or the tables inside it. The first bytes tell the format, since files get renamed.
func (f *finder) add(file *File, depth int) error {
	ext := extension(file.Name)
	if slices.Contains(unsupportedExtensions, ext) || strings.HasSuffix(strings.ToLower(file.Name), ".tar.gz") {
		file.Format = Unsupported
		return f.keep(file, nil)
	}
	magic, err := file.firstBytes()
	switch {
	case err != nil:
		return f.keep(file, err)
	case depth > maxNesting:
		return f.keep(file, file.Refuse(0, fmt.Sprintf("archives are nested over %d deep", maxNesting), "Unpack it yourself."))
	case magic == "":
		return f.keep(file, file.Refuse(0, "the file is empty, without even a header", ExportAgain))
	case strings.HasPrefix(magic, "\x1f\x8b"):
		return f.add(gunzipped(file), depth+1)
	case magic == "PK\x03\x04" || magic == "PK\x05\x06":
		if err := f.addZip(file, depth); err != nil {
			return f.keep(file, err)
		}
		return nil
	case magic == "PAR1":
		file.Format = Parquet
	case slices.Contains([]string{".zip", ".xlsx", ".xlsm", ".parquet", ".parq", ".pq"}, ext):
		return f.keep(file, file.Damaged("it does not begin like a "+ext+" file"))
	}
	return f.keep(file, nil)
}

func (f *File) firstBytes() (string, error) {
	content, err := f.Open()
	if err != nil {
		return "", err
	}
	defer content.Close()
	magic, err := io.ReadAll(io.LimitReader(content, 4))
	return string(magic), err
}

func gunzipped(packed *File) *File {
	file := *packed
	file.Path = ""
	file.unpack = func() (io.ReadCloser, error) {
		content, err := packed.Open()
		if err != nil {
			return nil, err
		}
		reader, err := gzip.NewReader(bufio.NewReaderSize(content, int(min(unpackingBuffer, packed.Size))))
		if err != nil {
			content.Close()
			return nil, err
		}
		return &boundedReader{reader, content, unpackedLimit(packed.Size), packed}, nil
	}
	return &file
}

// boundedReader enforces the limit on a .gz file, which does not state its size.
type boundedReader struct {
	reader io.Reader
	io.Closer
	left int64
	file *File
}

func (r *boundedReader) Read(buffer []byte) (int, error) {
	n, err := r.reader.Read(buffer)
	if r.left -= int64(n); r.left < 0 {
		return n, r.file.tooLarge()
	}
	return n, err
}

// reopening reads a file without holding it open, since there may be more archives than the process may have files.
type reopening string

func (name reopening) ReadAt(buffer []byte, offset int64) (int, error) {
	file, err := os.Open(string(name))
	if err != nil {
		return 0, err
	}
	defer file.Close()
	return file.ReadAt(buffer, offset)
}

func (f *finder) openZip(file *File) (archive *zip.Reader, err error) {
	if file.Path == "" {
		if file.Path, err = f.Scratch.Place(file); err != nil {
			return nil, err
		}
	}
	info, err := os.Stat(file.Path)
	if err == nil {
		archive, err = zip.NewReader(reopening(file.Path), info.Size())
	}
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // members' names never become paths
		return nil, file.unreadable(err)
	}
	if len(archive.File) > maxEntries {
		return nil, file.Refuse(0, fmt.Sprintf("has over %d entries, the limit for an archive", maxEntries), "Unpack it yourself.")
	}
	left := uint64(unpackedLimit(file.Size))
	for _, member := range archive.File {
		if member.UncompressedSize64 > left { // package zip holds a member to the size it states
			return nil, file.tooLarge()
		}
		left -= member.UncompressedSize64
	}
	archive.RegisterDecompressor(zip.Deflate, func(packed io.Reader) io.ReadCloser {
		return flate.NewReader(bufio.NewReaderSize(packed, unpackingBuffer/4))
	})
	return archive, nil
}

func (f *finder) addZip(bundle *File, depth int) error {
	archive, err := f.openZip(bundle)
	if err != nil {
		return err
	}
	marked := map[string]bool{}
	for _, member := range archive.File {
		if member.Name == "xl/workbook.xml" {
			return f.addWorkbook(bundle)
		}
		if name := memberName(member); path.Base(name) == marker {
			marked[path.Dir(name)] = true
		}
	}
	for _, member := range archive.File {
		name := memberName(member)
		file := bundle.child(name)
		if member.FileInfo().Mode().IsRegular() && isWantedMember(name, marked) && !Matches(f.Ignore, file.Name) {
			if member.Flags&1 != 0 {
				return bundle.Refuse(0, "is protected by a password", "Unpack it yourself.")
			}
			file.Bundle, file.Size, file.unpack = bundle, int64(member.CompressedSize64), member.Open
			if err := f.add(file, depth+1); err != nil {
				return err
			}
		}
	}
	return f.ctx.Err()
}

// memberName is a member's path from the root of its archive, which no ".." leaves.
func memberName(member *zip.File) string {
	return path.Clean("/" + strings.ReplaceAll(member.Name, `\`, "/"))
}

func isWantedMember(name string, marked map[string]bool) bool {
	for inner := name; inner != "/"; inner = path.Dir(inner) {
		if isLitter(path.Base(inner)) || marked[path.Dir(inner)] {
			return false
		}
	}
	return mayHoldData(path.Base(name))
}
