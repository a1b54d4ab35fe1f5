package answers

import (
	"bufio"
	"io"
	"iter"
	"math"
	"slices"

	"github.com/zeebo/xxh3"

	"example.com/pipeline/history"
)

// Resolve makes the provisional numbers in the merged history's column into indexes of the texts that it returns. Where not
// all texts were held, those are the commonest that fit the budget, and RareAnswer.
func (d *Dictionary) Resolve(column []int32) ([]string, error) {
	if d.spilled == 0 || d.err != nil {
		return d.held, d.err
	}
	// By provisional number: first how many attempts have it, and in the end its index.
	heldUses, spilledUses := make([]int32, len(d.held)), make([]int32, d.spilled)
	slot := func(number int32) *int32 {
		if number < d.firstSpilled() {
			return &heldUses[number]
		}
		return &spilledUses[number-d.firstSpilled()]
	}
	for _, number := range column {
		if number != history.None {
			*slot(number)++
		}
	}
	hashes := make([]uint64, 0, min(len(column), len(spilledUses)))
	err := d.eachSpilled(spilledUses, func(_ int, text []byte) { hashes = append(hashes, xxh3.Hash(text)) })
	if err != nil {
		return nil, err
	}
	slices.Sort(hashes)
	least := d.leastKept(heldUses, hashes)

	const rare = 0
	texts, indexOf := []string{rare: history.RareAnswer}, map[uint64]int32{}
	for number, uses := range heldUses {
		if heldUses[number] = rare; uses >= least {
			heldUses[number], texts = int32(len(texts)), append(texts, d.held[number])
		}
	}
	for hash, uses := range runs(hashes) {
		if uses >= least {
			indexOf[hash], texts = int32(len(texts)), append(texts, "")
		}
	}
	err = d.eachSpilled(spilledUses, func(place int, text []byte) {
		index := indexOf[xxh3.Hash(text)]
		if spilledUses[place] = index; texts[index] == "" {
			texts[index] = string(text)
		}
	})
	for i, number := range column {
		if number != history.None {
			column[i] = *slot(number)
		}
	}
	return texts, err
}

// leastKept is how often an answer must have been given for its text to be kept.
func (d *Dictionary) leastKept(heldUses []int32, hashes []uint64) int32 {
	common := slices.DeleteFunc(slices.Clone(heldUses), func(uses int32) bool { return uses < history.LeastGivers })
	for _, uses := range runs(hashes) {
		if uses >= history.LeastGivers {
			common = append(common, uses)
		}
	}
	if excess := len(common) - d.budget/(longest+overhead); excess > 0 {
		slices.Sort(common)
		return common[excess-1] + 1
	}
	return history.LeastGivers
}

// runs gives each of some sorted hashes once, with how often it occurs.
func runs(sorted []uint64) iter.Seq2[uint64, int32] {
	return func(yield func(uint64, int32) bool) {
		for from, to := 0, 0; from < len(sorted); from = to {
			for to < len(sorted) && sorted[to] == sorted[from] {
				to++
			}
			if !yield(sorted[from], int32(to-from)) {
				return
			}
		}
	}
}

// eachSpilled visits the texts in the file that an attempt uses. A text is good until the next.
func (d *Dictionary) eachSpilled(uses []int32, visit func(place int, text []byte)) error {
	if err := d.out.Flush(); err != nil {
		return err
	}
	in, text := bufio.NewReaderSize(io.NewSectionReader(d.file, 0, math.MaxInt64), 1<<16), make([]byte, longest)
	for place := range uses {
		length, err := in.ReadByte()
		if err == nil {
			_, err = io.ReadFull(in, text[:length])
		}
		if err != nil {
			return err
		}
		if uses[place] > 0 {
			visit(place, text[:length])
		}
	}
	return nil
}
