package workbook

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"runtime"
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/zip"
	"github.com/xuri/excelize/v2"
	"golang.org/x/sync/errgroup"
)

// parts takes the files of the workbook from excelize, in place of a zip.
type parts map[string]*bytes.Buffer

func (p parts) Create(name string) (io.Writer, error) {
	p[name] = &bytes.Buffer{}
	return p[name], nil
}
func (parts) AddFS(fs.FS) error { return errors.ErrUnsupported }
func (parts) Close() error      { return nil }

// pack puts the tables' rows into the sheets that excelize laid out, and zips the parts on all cores.
func (b *book) pack(ctx context.Context, out io.Writer) error {
	laidOut := parts{}
	b.file.SetZipWriter(func(io.Writer) excelize.ZipWriter { return laidOut })
	// excelize lists these in a map's order, and the same tables should give the same bytes.
	types := b.file.ContentTypes.Defaults
	sort.Slice(types, func(i, j int) bool { return types[i].Extension < types[j].Extension })
	if err := b.file.Write(io.Discard); err != nil {
		return err
	}
	sheets := map[string]*sheet{}
	for _, s := range b.sheets {
		sheets[fmt.Sprintf("xl/worksheets/sheet%d.xml", s.id)] = s
	}
	names := slices.Sorted(maps.Keys(laidOut))
	// The largest go first, or one core would finish them alone.
	slices.SortStableFunc(names, func(a, b string) int { return sheets[b].size() - sheets[a].size() })
	zipped := make([]*zip.File, len(names))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, name := range names {
		content := laidOut[name].Bytes()
		if strings.HasPrefix(name, "xl/charts/") {
			content = mendScatter(content)
		}
		group.Go(func() (err error) {
			zipped[i], err = zipPart(name, func(part io.Writer) error { return fillPart(ctx, part, content, sheets[name]) })
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	archive := zip.NewWriter(out)
	slices.SortFunc(zipped, func(a, b *zip.File) int { return strings.Compare(a.Name, b.Name) })
	for _, part := range zipped {
		if err := archive.Copy(part); err != nil {
			return err
		}
	}
	return archive.Close()
}

// size counts the cells below the header, of which a part that is no sheet has none.
func (s *sheet) size() int {
	if s == nil {
		return 0
	}
	return (s.to - s.from) * len(s.layouts)
}

// fillPart writes a part with its sheet's rows, if it has a sheet.
func fillPart(ctx context.Context, out io.Writer, laidOut []byte, s *sheet) error {
	if s != nil {
		end := bytes.Index(laidOut, []byte("</sheetData>"))
		if end < 0 {
			return fmt.Errorf("sheet %s has no place for rows", s.name)
		}
		if _, err := out.Write(laidOut[:end]); err != nil {
			return err
		}
		if err := pipeRows(ctx, out, s); err != nil {
			return err
		}
		laidOut = laidOut[end:]
	}
	_, err := out.Write(laidOut)
	return err
}

// pipeRows lets one core write a sheet's rows while another compresses them, as one sheet may be most of the workbook.
func pipeRows(ctx context.Context, out io.Writer, s *sheet) error {
	rows, writer := io.Pipe()
	defer rows.Close()
	go func() { writer.CloseWithError(s.writeRows(ctx, writer)) }()
	_, err := io.CopyBuffer(out, rows, make([]byte, s.bufferSize()))
	return err
}

// compressors are used again, since making one costs more than compressing a small part.
var compressors = sync.Pool{New: func() any {
	compressor, _ := flate.NewWriter(nil, flate.BestSpeed) // it fails only for an unknown level
	return compressor
}}

// zipPart compresses one part in memory, ready to be copied into the workbook.
func zipPart(name string, write func(io.Writer) error) (*zip.File, error) {
	var buffer bytes.Buffer
	archive := zip.NewWriter(&buffer)
	compressor := compressors.Get().(*flate.Writer)
	defer compressors.Put(compressor)
	archive.RegisterCompressor(zip.Deflate, func(out io.Writer) (io.WriteCloser, error) {
		compressor.Reset(out)
		return compressor, nil
	})
	part, err := archive.Create(name)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(write(part), archive.Close()); err != nil {
		return nil, err
	}
	read, err := zip.NewReader(bytes.NewReader(buffer.Bytes()), int64(buffer.Len()))
	if err != nil {
		return nil, err
	}
	return read.File[0], nil
}
