package value

import (
	"math"
	"strings"
)

// Outcome is what a row says of the answer.
type Outcome uint8

// The first three make an attempt.
const (
	Unsolved Outcome = iota
	Solved
	Partial // above 0, but below the pass mark
	Empty
	NoAnswer   // such as a study trial
	Unknown    // a word that is in no list
	OutOfScale // a score beyond 0 to full marks, with no pass mark to judge it by
)

// The usual words include TRUE and FALSE as the commonest translations of Excel write them.
var usualWords = map[Outcome]string{
	Solved: "true t yes y correct right solved success successful succeeded pass passed ok accepted " +
		"wahr vrai verdadero verdadeiro vero waar pravda prawda sant истина",
	Unsolved: "false f no n incorrect wrong unsolved failure unsuccessful fail failed hint initial_hint hint_level_change " +
		"falsch faux falso onwaar nepravda fałsz falskt ложь",
	NoAnswer: "study ungraded",
}

// Outcomes reads the words and scores of an outcome column.
type Outcomes struct {
	words    map[string]Outcome
	passMark float64
	// recent holds cells at places that their first and last bytes give. Searching it would branch on the outcome.
	recent [64]knownCell
}

type knownCell struct {
	cell    string
	full    float64
	outcome Outcome
}

// Words lists the words for some outcomes.
type Words map[Outcome][]string

// NewOutcomes makes a reader that knows words beside the usual ones, the later before the earlier. A pass mark of 0 means that only full
// marks pass; one under 1 is a share of full marks, and any other is a score.
func NewOutcomes(passMark float64, lists ...Words) *Outcomes {
	known := map[string]Outcome{}
	for outcome, list := range usualWords {
		for word := range strings.FieldsSeq(list) {
			known[word] = outcome
		}
	}
	for _, words := range lists {
		for _, outcome := range []Outcome{NoAnswer, Unsolved, Solved} {
			for _, word := range words[outcome] {
				known[outcomeWord(word)] = outcome
			}
		}
	}
	return &Outcomes{words: known, passMark: passMark}
}

// Parse reads a cell of a row with so many full marks. It keeps no reference to it.
func (o *Outcomes) Parse(cell string, full float64) Outcome {
	if cell == "" {
		return o.judge(cell, full)
	}
	known := &o.recent[(3*int(cell[0])+2*int(cell[len(cell)-1])+len(cell))%len(o.recent)]
	if known.cell != cell || known.full != full {
		*known = knownCell{strings.Clone(cell), full, o.judge(cell, full)}
	}
	return known.outcome
}

func outcomeWord(cell string) string { return strings.ToLower(ID(narrow(cell))) }

func (o *Outcomes) judge(cell string, full float64) Outcome {
	word := outcomeWord(cell)
	if outcome, known := o.words[word]; known {
		return outcome
	}
	if IsMissing(word) {
		return Empty
	}
	number, percent := strings.CutSuffix(word, "%")
	score, ok := Score(Trim(number))
	switch {
	case !ok:
		return Unknown
	case full == 0: // the task is not graded
		return NoAnswer
	case percent && o.passMark <= 1:
		return o.mark(score / 100)
	case o.passMark >= 1:
		return o.mark(score)
	case full != math.Trunc(full) && math.Abs(score-full) <= min(shownMarksSlack, full/20):
		return o.mark(1)
	}
	return o.mark(score / max(full, min(score, 1)))
}

// Score reads a trimmed number of points, which has either decimal mark and no thousands.
func Score(cell string) (float64, bool) {
	numbers := Numbers{Comma: strings.Contains(cell, ",")}
	return numbers.Parse(cell)
}

// Full marks may be a sum of rounded parts, such as 3 × 0.3333. A pass mark allows only for the rounding of floats.
// Full marks of 1⅔ may be scored as 1.67.
const (
	shownMarksSlack = 0.005 + 1e-9
	fullMarksSlack  = 2e-4
	passMarkSlack   = 1e-6
)

// mark is given a score on the pass mark's scale.
func (o *Outcomes) mark(score float64) Outcome {
	least := o.passMark * (1 - passMarkSlack)
	if o.passMark == 0 || o.passMark == 1 {
		least = 1 - fullMarksSlack
	}
	switch {
	case o.passMark == 0 && (score < -fullMarksSlack || score > 1+fullMarksSlack):
		return OutOfScale
	case score >= least:
		return Solved
	case score > fullMarksSlack:
		return Partial
	}
	return Unsolved
}
