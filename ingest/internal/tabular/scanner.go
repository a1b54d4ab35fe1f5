package tabular

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode/utf8"
)

// The limits on a text file.
const (
	maxRecord  = 16 << 20
	maxColumns = 10_000
)

var (
	errUnclosedQuote = errors.New("a quote opens here and is not closed")
	errLongLine      = errors.New("the line is over 16 MiB long, the limit")
)

// scanner finds where the records of a delimited text begin and end, and how many fields each has. It leaves the fields
// of a record without quotes alone until they are asked for.
type scanner struct {
	reader    io.Reader
	delimiter []byte
	buffer    []byte
	next      int // the first byte of buffer that no record has taken
	checked   int // how much of buffer is free of lone carriage returns
	atEnd     bool
	nextLine  int
	spans     []span
	// isUnicode and hasQuotes speak of the whole buffer, which spares most records a look of their own.
	isUnicode, hasQuotes bool
	// bareQuotes is Table.BareQuotes.
	bareQuotes bool

	record
	// altered is whether any line ended in a lone carriage return.
	altered bool
	// err is why scan stopped before the end, at record.line.
	err error
}

type record struct {
	text   []byte // without its line end
	ending int    // the length of the line end: 0, 1 or 2
	line   int
	lines  int
	width  int
	quoted bool
	// sloppy is whether its quotes depart from RFC 4180.
	sloppy bool
}

type span struct {
	from, to int
	quoted   bool
}

func newScanner(reader io.Reader, delimiter byte, bufferSize int) *scanner {
	return &scanner{reader: reader, delimiter: []byte{delimiter}, buffer: make([]byte, 0, max(bufferSize, 16)), nextLine: 1}
}

// scan moves to the next record.
func (s *scanner) scan() bool {
	s.line = s.nextLine
	for s.err == nil {
		rest := s.buffer[s.next:]
		if len(rest) == 0 && s.atEnd {
			return false
		}
		if end, whole := s.delimit(rest); whole {
			s.take(rest, end)
			return true
		}
		if s.err == nil {
			s.fill()
		}
	}
	return false
}

// delimit finds the end of the record that rest begins with, if the buffer holds all of it.
func (s *scanner) delimit(rest []byte) (end int, whole bool) {
	if end = bytes.IndexByte(rest, '\n'); end < 0 {
		end = len(rest)
	}
	s.quoted, s.sloppy, s.lines = false, false, 1
	switch {
	case end == len(rest) && !s.atEnd:
		return 0, false
	case !s.hasQuotes || bytes.IndexByte(rest[:end], '"') < 0:
		s.width = bytes.Count(rest[:end], s.delimiter) + 1
		return end, true
	}
	s.quoted = true
	last, whole := s.split(rest)
	if whole && last > end {
		s.lines += bytes.Count(rest[:last], []byte{'\n'})
	}
	return last, whole
}

func (s *scanner) take(rest []byte, end int) {
	s.text, s.ending = rest[:end], 0
	if end < len(rest) {
		s.ending = 1
		if end > 0 && rest[end-1] == '\r' {
			s.text, s.ending = rest[:end-1], 2
		}
	}
	s.next += len(s.text) + s.ending
	s.nextLine += s.lines
}

func (s *scanner) fill() {
	kept := s.buffer[s.next:]
	switch {
	case s.quoted && (s.atEnd || len(kept) >= maxRecord):
		s.err = errUnclosedQuote
		return
	case len(kept) >= maxRecord:
		s.err = errLongLine
		return
	case len(kept) == cap(s.buffer):
		s.buffer = make([]byte, 0, min(2*len(kept), maxRecord))
	}
	s.buffer = append(s.buffer[:0], kept...)
	s.checked, s.next = s.checked-s.next, 0
	for len(s.buffer) < cap(s.buffer) && !s.atEnd && s.err == nil {
		n, err := s.reader.Read(s.buffer[len(s.buffer):cap(s.buffer)])
		s.buffer = s.buffer[:len(s.buffer)+n]
		if s.atEnd = err == io.EOF; !s.atEnd {
			s.err = err
		}
	}
	s.replaceLoneReturns()
	s.isUnicode, s.hasQuotes = utf8.Valid(s.buffer), bytes.IndexByte(s.buffer, '"') >= 0
}

func (s *scanner) replaceLoneReturns() {
	for {
		found := bytes.IndexByte(s.buffer[s.checked:], '\r')
		if found < 0 {
			s.checked = len(s.buffer)
			return
		}
		s.checked += found
		last := s.checked+1 == len(s.buffer)
		if last && !s.atEnd {
			return
		}
		if last || s.buffer[s.checked+1] != '\n' {
			s.buffer[s.checked], s.altered = '\n', true
		}
		s.checked++
	}
}

// split finds the fields of the record that text begins with, and its line feed.
func (s *scanner) split(text []byte) (end int, whole bool) {
	s.spans, s.width = s.spans[:0], 0
	for at := 0; ; at++ {
		var field span
		if field, at = s.field(text, at); at < 0 || (at == len(text) && !s.atEnd) {
			return 0, false
		}
		if s.width++; s.width <= maxColumns {
			s.spans = append(s.spans, field)
		}
		if at == len(text) || text[at] == '\n' {
			return at, true
		}
	}
}

// field reads up to the next delimiter or line feed. The end is negative inside an open quote.
func (s *scanner) field(text []byte, from int) (_ span, end int) {
	delimiter := s.delimiter[0]
	end = s.skipSpaces(text, from)
	if opening := end; end < len(text) && text[end] == '"' && !s.isBareQuote(text[end:]) {
		closing := closingQuote(text, opening+1)
		if closing < 0 {
			return span{}, -1
		}
		if end = s.skipSpaces(text, closing+1); end == len(text) || text[end] == delimiter || text[end] == '\n' || text[end] == '\r' {
			s.sloppy = s.sloppy || opening != from || end != closing+1
			if end < len(text) && text[end] == '\r' {
				end++
			}
			return span{opening + 1, closing, true}, end
		}
		// Text after the quote: it was part of the value or, lines later, it opened another field.
		if bytes.IndexByte(text[opening:closing], '\n') >= 0 {
			s.err = errUnclosedQuote
			return span{}, -1
		}
		s.sloppy = true
	}
	for ; end < len(text) && text[end] != delimiter && text[end] != '\n'; end++ {
		s.sloppy = s.sloppy || text[end] == '"'
	}
	return span{from, end, false}, end
}

// isBareQuote is given the text from a field's first quote on.
func (s *scanner) isBareQuote(text []byte) bool {
	if !s.bareQuotes {
		return false
	}
	if end := bytes.IndexAny(text, string(s.delimiter)+"\n"); end >= 0 {
		text = text[:end]
	}
	return closingQuote(text, 1) < 0
}

func (s *scanner) skipSpaces(text []byte, at int) int {
	for at < len(text) && text[at] == ' ' && s.delimiter[0] != ' ' {
		at++
	}
	return at
}

// closingQuote skips doubled quotes, and is negative if no other follows.
func closingQuote(text []byte, at int) int {
	for {
		found := bytes.IndexByte(text[at:], '"')
		if found < 0 {
			return -1
		}
		if at += found + 1; at == len(text) || text[at] != '"' {
			return at - 1
		}
		at++
	}
}

// fields returns the record's first maxColumns values, without the spaces around them.
func (s *scanner) fields() []string {
	text := string(s.text)
	if !s.quoted {
		fields := strings.SplitN(text, string(s.delimiter), maxColumns+1)
		for i := range fields {
			fields[i] = strings.TrimSpace(fields[i])
		}
		return fields[:min(len(fields), maxColumns)]
	}
	fields := make([]string, len(s.spans))
	for i, field := range s.spans {
		fields[i] = strings.TrimSpace(text[field.from:min(field.to, len(text))])
		if field.quoted {
			fields[i] = strings.ReplaceAll(fields[i], `""`, `"`)
		}
	}
	return fields
}

// isBlank reports whether the record is nothing but separators, spaces and empty quotes.
func (s *scanner) isBlank() bool {
	for _, c := range s.text {
		if c > ' ' && c != s.delimiter[0] && c != '"' && c != 0xc2 && c != 0xa0 { // the last two are a no-break space
			return false
		}
	}
	return true
}
