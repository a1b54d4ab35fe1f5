// Package answers numbers students' answers in bounded memory, however many different ones there are.
//
// Texts are held until a budget is used up, and each further one goes to a scratch file under a number of its own. Whether that
// happens depends only on the set of texts. If it does, the merged history decides which texts are kept, so the result is the
// same in whatever order the files were read.
package answers

import (
	"bufio"
	"cmp"
	"fmt"
	"math"
	"os"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/zeebo/xxh3"

	"example.com/pipeline/history"
	"example.com/pipeline/ingest/internal/value"
)

// All in bytes. The budget is fixed, since the figures must not depend on --memory.
const (
	Budget = 32 << 20
	// longest fits the one byte that gives a text's length in the file.
	longest = 200
	// overhead is what a held text costs beyond its own bytes.
	overhead = 64
)

// Dictionary numbers the answers of all files. Number is safe for concurrent use.
type Dictionary struct {
	mutex        sync.Mutex
	budget, size int
	held         []string
	byText       map[string]int32

	create  func() (*os.File, error)
	file    *os.File
	out     *bufio.Writer
	spilled int32
	err     error // the first, which Resolve returns
}

// NewDictionary calls create if it needs a scratch file.
func NewDictionary(budget int, create func() (*os.File, error)) *Dictionary {
	return &Dictionary{budget: budget, byText: map[string]int32{}, create: create}
}

// Close removes the file.
func (d *Dictionary) Close() {
	if d.file != nil {
		d.file.Close()
		os.Remove(d.file.Name())
	}
}

// firstSpilled is above the number of any held text.
func (d *Dictionary) firstSpilled() int32 { return int32(d.budget / overhead) }

// Number appends a provisional number, or None, for each of some cells.
func (d *Dictionary) Number(column []int32, rows int, cell func(row int) string) []int32 {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	for row := range rows {
		column = append(column, d.number(value.Trim(cell(row))))
	}
	return column
}

func (d *Dictionary) number(text string) int32 {
	switch text {
	case "", ".", "NA", "NULL", `\N`: // only as exports spell them, since Na, None and - are answers
		return history.None
	}
	text = cut(text)
	if number, isHeld := d.byText[text]; isHeld {
		return number
	}
	if d.size+len(text)+overhead > d.budget {
		return d.spill(text)
	}
	number, text := int32(len(d.held)), strings.Clone(text)
	d.size, d.held, d.byText[text] = d.size+len(text)+overhead, append(d.held, text), number
	return number
}

func (d *Dictionary) spill(text string) int32 {
	if d.file == nil && d.err == nil {
		d.file, d.err = d.create()
		d.out = bufio.NewWriterSize(d.file, 1<<16)
	}
	if d.spilled == math.MaxInt32-d.firstSpilled() {
		d.err = cmp.Or(d.err, fmt.Errorf(`there are over %d answers; leave them out with --column answer=`, d.spilled))
	}
	if d.err != nil {
		return history.None
	}
	_ = d.out.WriteByte(byte(len(text))) // Flush reports the first error
	_, _ = d.out.WriteString(text)
	d.spilled++
	return d.firstSpilled() + d.spilled - 1
}

// cut ends a long text with a hash of the whole, which keeps apart those that begin alike.
func cut(text string) string {
	if len(text) <= longest {
		return text
	}
	const hashBits = 40
	mark := fmt.Sprintf("… #%010x", xxh3.HashString(text)>>(64-hashBits))
	end := longest - len(mark)
	for end > 0 && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end] + mark
}
