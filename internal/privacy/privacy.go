// Package privacy finds student ids in texts that would be passed around.
package privacy

import (
	"iter"
	"unicode"
	"unicode/utf8"

	"example.com/pipeline/internal/rowset"
)

// LeftOut stands in for a text that holds an id.
const LeftOut = "(left out, as it names a student)"

// longest is the most letters and digits of an id that count.
const longest = 128

// IDs knows ids by their letters and digits, whatever the case and the punctuation, which file names often change.
type IDs struct {
	hashes map[uint64]struct{}
	length int // of the longest
}

// NewIDs indexes some ids.
func NewIDs(ids iter.Seq[string]) *IDs {
	known := &IDs{hashes: map[uint64]struct{}{}}
	for id := range ids {
		if s := spell(id); s.length > 0 {
			known.hashes[s.hash], known.length = struct{}{}, max(known.length, s.length)
		}
	}
	return known
}

// NewDistinctiveIDs indexes those of some ids that are distinctive.
func NewDistinctiveIDs(ids iter.Seq[string]) *IDs {
	return NewIDs(func(yield func(string) bool) {
		for id := range ids {
			if IsDistinctive(id) && !yield(id) {
				return
			}
		}
	})
}

// MaybeIn keeps all those of some ids that stand in any of the texts, and few others unless the texts are many. It is far cheaper
// than to index millions of ids.
func MaybeIn(ids, texts []string) iter.Seq[string] {
	const places = 1 << 22
	mentioned := rowset.New(places)
	for _, text := range texts {
		for hash := range candidates(text, longest) {
			mentioned.Add(int(hash % places))
		}
	}
	return func(yield func(string) bool) {
		for _, id := range ids {
			if mentioned.Has(int(spell(id).hash%places)) && !yield(id) {
				return
			}
		}
	}
}

// Has reports whether a text is one of the ids.
func (ids *IDs) Has(text string) bool {
	_, known := ids.hashes[spell(text).hash]
	return known
}

// IsDistinctive reports whether an id is too long to be a count, a date's part or a word by chance.
func IsDistinctive(id string) bool {
	const digits, characters = 5, 4
	s := spell(id)
	return s.length >= digits || (s.hasLetter && s.length >= characters)
}

// AreIn reports whether an id stands in the text as whole words or numbers: 17 is in pupil17.csv, but not in 2017 or 1-7.
func (ids *IDs) AreIn(text string) bool {
	for hash := range candidates(text, ids.length) {
		if _, known := ids.hashes[hash]; known {
			return true
		}
	}
	return false
}

// candidates gives the hash of each stretch of a text that could be an id of up to so many letters and digits.
func candidates(text string, length int) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		previous := punctuation
		for at, r := range text {
			if class := classOf(r); class != previous {
				if previous = class; class != punctuation && !eachBeginning(text[at:], length, yield) {
					return
				}
			}
		}
	}
}

// eachBeginning yields the candidates that a text begins with, and reports whether to go on.
func eachBeginning(text string, length int, yield func(uint64) bool) bool {
	var s spelling
	parted := false
	for at, r := range text {
		class := classOf(r)
		if class == punctuation {
			parted = true
			continue
		}
		if s.add(r); s.length > length {
			break
		}
		next, _ := utf8.DecodeRuneInString(text[at+utf8.RuneLen(r):])
		if (classOf(next) != class || s.length == longest) && (s.hasLetter || !parted || s.length > len("20250106")) && !yield(s.hash) {
			return false
		}
	}
	return true
}

type class int

const (
	punctuation class = iota
	letter
	digit
)

func classOf(r rune) class {
	switch {
	case unicode.IsLetter(r):
		return letter
	case unicode.IsDigit(r):
		return digit
	}
	return punctuation
}

// spelling is letters and digits, in a hash that can be read after each.
type spelling struct {
	hash      uint64
	length    int
	hasLetter bool
}

func spell(id string) (s spelling) {
	for _, r := range id {
		if classOf(r) != punctuation && s.length < longest {
			s.add(r)
		}
	}
	return s
}

func (s *spelling) add(r rune) {
	const fnvPrime = 1099511628211
	s.hash = (s.hash ^ uint64(unicode.ToLower(r))) * fnvPrime
	s.length, s.hasLetter = s.length+1, s.hasLetter || !unicode.IsDigit(r)
}
