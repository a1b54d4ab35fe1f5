// Package xlsx reads single sheets of a workbook. excelize unpacks every sheet before it reads one, which takes long
// where another has a million rows.
package xlsx

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/klauspost/compress/zip"
	"github.com/zeebo/xxh3"
)

// Book is an open workbook.
type Book struct {
	parts map[string]*zip.File
	// Fingerprint changes whenever the content does. It comes from the checksums in the zip's directory.
	Fingerprint string
	// Is1904 tells that dates count from 1904, as in old workbooks from a Mac.
	Is1904        bool
	sheets        map[string]string // the part of each, by its name in lower case
	sharedStrings string
}

// Open reads a workbook's list of sheets.
func Open(file io.ReaderAt, size int64) (*Book, error) {
	archive, err := zip.NewReader(file, size)
	if err != nil {
		return nil, errors.New("it is damaged, has a password or is not in the .xlsx format")
	}
	b, checksums := &Book{parts: map[string]*zip.File{}, sheets: map[string]string{}}, xxh3.New()
	for _, part := range archive.File {
		b.parts[strings.ToLower(part.Name)] = part
		fmt.Fprintln(checksums, part.Name, part.CRC32, part.UncompressedSize64)
	}
	b.Fingerprint = fmt.Sprintf("%016x", checksums.Sum64())
	return b, b.listSheets()
}

func (b *Book) listSheets() error {
	var workbook struct {
		Properties struct {
			Date1904 bool `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Sheets []struct {
			Name     string `xml:"name,attr"`
			Relation string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
	}
	var relations struct {
		List []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:"Type,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	err := cmp.Or(
		b.read("xl/workbook.xml", func(part io.Reader) error { return xml.NewDecoder(part).Decode(&workbook) }),
		b.read("xl/_rels/workbook.xml.rels", func(part io.Reader) error { return xml.NewDecoder(part).Decode(&relations) }),
	)
	if err != nil {
		return err
	}
	targets := map[string]string{}
	for _, relation := range relations.List {
		target, isAbsolute := strings.CutPrefix(relation.Target, "/")
		if !isAbsolute {
			target = path.Join("xl", target)
		}
		if targets[relation.ID] = target; path.Base(relation.Type) == "sharedStrings" {
			b.sharedStrings = target
		}
	}
	for _, sheet := range workbook.Sheets {
		b.sheets[strings.ToLower(sheet.Name)] = targets[sheet.Relation]
	}
	b.Is1904 = workbook.Properties.Date1904
	return nil
}

// Has reports whether there is a sheet of that name, in any case.
func (b *Book) Has(sheet string) bool { return b.sheets[strings.ToLower(sheet)] != "" }

// read hands over a part, and then reads it to its end, which is where the zip's checksum is checked.
func (b *Book) read(name string, use func(io.Reader) error) error {
	part := b.parts[strings.ToLower(name)]
	if part == nil {
		return fmt.Errorf("it is damaged: its part %q is missing", name)
	}
	content, err := part.Open()
	if err == nil {
		defer content.Close()
		if err = use(content); err == nil {
			_, err = io.Copy(io.Discard, content)
		}
	}
	if err != nil {
		return fmt.Errorf("it is damaged: %s: %w", name, err)
	}
	return nil
}
