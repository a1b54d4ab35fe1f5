package source

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"example.com/pipeline/ingest/internal/value"
)

// addWorkbook lists each sheet that has cells as a CSV file in the scratch folder.
func (f *finder) addWorkbook(file *File) error {
	book, err := excelize.OpenFile(file.Path, excelize.Options{TmpDir: f.Scratch.dir, UnzipSizeLimit: unpackedLimit(file.Size)})
	if err != nil {
		return file.unreadable(err)
	}
	defer book.Close()
	epoch := int32(value.Excel1900)
	if properties, err := book.GetWorkbookProps(); err == nil && properties.Date1904 != nil && *properties.Date1904 {
		epoch = value.Excel1904
	}
	var sheets []*File
	for _, name := range book.GetSheetList() {
		sheet := file.child(name)
		if Matches(f.Ignore, sheet.Name) {
			continue
		}
		sheet.Stem, sheet.Bundle, sheet.ExcelEpoch = name, file, epoch
		sheet.Path, err = f.Scratch.Write(func(out io.Writer) error { return f.copySheet(book, sheet, out) })
		if err != nil {
			return err
		}
		if sheet.Size > 0 {
			sheets = append(sheets, sheet)
		}
	}
	switch len(sheets) {
	case 0:
		return file.Refuse(0, "the workbook is empty, without even a header", ExportAgain)
	case 1: // it stands for the workbook, as a CSV file would
		only := sheets[0]
		only.Name, only.Origin, only.Stem, only.Bundle = file.Name, file.Origin, stem(file.Name), file.Bundle
	}
	f.files = append(f.files, sheets...)
	return nil
}

// copySheet writes the cells' values rather than their display, which drops seconds and digits.
func (f *finder) copySheet(book *excelize.File, sheet *File, out io.Writer) error {
	times := timeColumns(book, sheet.Stem)
	rows, err := book.Rows(sheet.Stem)
	if err != nil {
		return sheet.unreadable(err)
	}
	defer rows.Close()
	writer := csv.NewWriter(out)
	for rows.Next() && f.ctx.Err() == nil {
		cells, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return sheet.unreadable(err)
		}
		for i, cell := range cells {
			if hasClock, isTime := times[i]; isTime {
				cells[i] = spellDays(cell, sheet.ExcelEpoch, hasClock)
			}
			sheet.Size += int64(len(cell))
		}
		if err := writer.Write(cells); err != nil {
			return err
		}
	}
	if err := rows.Error(); err != nil {
		return sheet.unreadable(err)
	}
	writer.Flush()
	return cmp.Or(writer.Error(), f.ctx.Err())
}

var shownAsTime = regexp.MustCompile(`\d:\d\d|\d[-/.] ?\w+[-/.] ?\d|\pL{3}[- ]\d`)

// timeColumns finds the columns whose numbers the first rows show as dates or times, and which therefore count days.
// It tells of each whether any has a time of day.
func timeColumns(book *excelize.File, sheet string) map[int]bool {
	columns := map[int]bool{}
	shown := firstRows(book, sheet, excelize.Options{})
	for row, cells := range firstRows(book, sheet, excelize.Options{RawCellValue: true}) {
		for i, cell := range cells {
			if row < len(shown) && i < len(shown[row]) && cell != shown[row][i] && shownAsTime.MatchString(shown[row][i]) {
				columns[i] = columns[i] || strings.Contains(cell, ".")
			}
		}
	}
	return columns
}

// firstRows ignores errors, which copySheet meets too.
func firstRows(book *excelize.File, sheet string, options excelize.Options) (first [][]string) {
	rows, err := book.Rows(sheet)
	if err != nil {
		return nil
	}
	defer rows.Close()
	for len(first) < 200 && rows.Next() {
		cells, _ := rows.Columns(options)
		first = append(first, cells)
	}
	return first
}

// spellDays writes a number of days as a duration if it is small, and otherwise as a date.
func spellDays(cell string, epoch int32, hasClock bool) string {
	days, err := strconv.ParseFloat(cell, 64)
	if err != nil || !(days >= 0 && days < 2.9e6) {
		return cell
	}
	millis := int64(math.Round(days * 86400e3))
	if days < 1000 {
		return fmt.Sprintf("%d:%02d:%02d.%03d", millis/3600e3, millis/60e3%60, millis/1000%60, millis%1000)
	}
	layout := "2006-01-02 15:04:05.999"
	if !hasClock && millis%86400e3 == 0 {
		layout = time.DateOnly
	}
	return time.UnixMilli(millis + int64(epoch)*86400e3).UTC().Format(layout)
}
