package xlsx

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// Cell is a value as it is stored, and not as it is shown: a date is its number of days.
type Cell struct {
	Value    string
	IsNumber bool
	// Formula is what gave the value, without its =.
	Formula string
}

// Row holds the cells that are not empty, by their column from 0.
type Row map[int]Cell

// Rows reads the rows of some sheets, hidden and filtered rows too. A sheet that is absent has none.
func (b *Book) Rows(sheets ...string) ([][]Row, error) {
	rows, shared := make([][]Row, len(sheets)), map[int][]place{}
	for i, sheet := range sheets {
		if !b.Has(sheet) {
			continue
		}
		err := b.read(b.sheets[strings.ToLower(sheet)], func(part io.Reader) (err error) {
			rows[i], err = readRows(part, shared)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	if len(shared) == 0 {
		return rows, nil
	}
	return rows, b.read(b.sharedStrings, func(part io.Reader) error { return fillShared(part, shared) })
}

// place is a cell that waits for one of the workbook's shared strings.
type place struct {
	row    Row
	column int
}

// richText is text that may come in runs of different fonts.
type richText struct {
	Plain string   `xml:"t"`
	Runs  []string `xml:"r>t"`
}

func (t richText) String() string { return Unescape(t.Plain + strings.Join(t.Runs, "")) }

type storedCell struct {
	Address string   `xml:"r,attr"`
	Type    string   `xml:"t,attr"`
	Formula string   `xml:"f"`
	Value   string   `xml:"v"`
	Inline  richText `xml:"is"`
}

func (c storedCell) cell() Cell {
	cell := Cell{Value: cmp.Or(c.Inline.String(), Unescape(c.Value)), Formula: Unescape(c.Formula)}
	if c.Type == "b" {
		cell.Value = strings.ToUpper(strconv.FormatBool(c.Value == "1"))
	}
	cell.IsNumber = c.Value != "" && (c.Type == "" || c.Type == "n")
	return cell
}

func readRows(part io.Reader, shared map[int][]place) (rows []Row, err error) {
	for decoder := xml.NewDecoder(part); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return rows, nil
		} else if err != nil {
			return nil, err
		}
		if start, isStart := token.(xml.StartElement); isStart && start.Name.Local == "row" {
			var stored struct {
				Cells []storedCell `xml:"c"`
			}
			if err := decoder.DecodeElement(&stored, &start); err != nil {
				return nil, err
			}
			if row := newRow(stored.Cells, shared); len(row) > 0 {
				rows = append(rows, row)
			}
		}
	}
}

func newRow(cells []storedCell, shared map[int][]place) Row {
	row, column := Row{}, -1
	for _, stored := range cells {
		column++ // a cell without an address follows the one before
		if number, _, err := excelize.CellNameToCoordinates(stored.Address); err == nil {
			column = number - 1
		}
		if index, err := strconv.Atoi(stored.Value); err == nil && stored.Type == "s" {
			shared[index] = append(shared[index], place{row, column})
		}
		if cell := stored.cell(); cell != (Cell{}) {
			row[column] = cell
		}
	}
	return row
}

// stringsRoot finds the prefix that a few programs give to every tag.
var stringsRoot = regexp.MustCompile(`<(\w+:)?sst\b`)

// fillShared parses only the strings that are wanted, and counts the others by their opening tag. Once a spreadsheet has
// saved the workbook, every student's id is among them.
func fillShared(part io.Reader, wanted map[int][]place) error {
	const longestString = 16 << 20
	buffered := bufio.NewReader(part)
	head, _ := buffered.Peek(buffered.Size()) // a shorter part is no error, and the scanner meets any other
	root := stringsRoot.FindSubmatch(head)
	if root == nil {
		return errors.New("it holds no strings")
	}
	opening := []byte("<" + string(root[1]) + "si")
	items := bufio.NewScanner(buffered)
	items.Buffer(make([]byte, 64<<10), longestString)
	items.Split(func(data []byte, atEnd bool) (int, []byte, error) {
		if len(data) == 0 {
			return 0, nil, nil
		} else if next := bytes.Index(data[1:], opening); next >= 0 {
			return next + 1, data[:next+1], nil
		} else if atEnd {
			return len(data), data, nil
		}
		return 0, nil, nil
	})
	for index := -1; len(wanted) > 0 && items.Scan(); index++ {
		for _, at := range wanted[index] {
			var text richText
			if err := xml.Unmarshal(items.Bytes(), &text); err != nil {
				return err
			}
			at.row[at.column] = Cell{Value: text.String()}
		}
		delete(wanted, index)
	}
	if len(wanted) > 0 {
		return cmp.Or(items.Err(), errors.New("it lacks some cells' text"))
	}
	return nil
}
