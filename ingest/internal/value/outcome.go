package value

import "strings"

// Outcome is what a row says of the answer.
type Outcome uint8

// The first two are the values of the solved column.
const (
	Unsolved Outcome = iota
	Solved
	Empty
	NoAnswer   // such as a study trial
	Unknown    // a word that is in no list
	OutOfScale // a score beyond 0 to 1, with no pass mark to judge it by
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
	recent   []knownCell
}

type knownCell struct {
	cell    string
	outcome Outcome
}

// NewOutcomes makes a reader that knows words beside, and before, the usual ones. A pass mark of 0 means scores from 0
// to 1, of which only 1 passes.
func NewOutcomes(words map[Outcome][]string, passMark float64) *Outcomes {
	known := map[string]Outcome{}
	for outcome, list := range usualWords {
		for word := range strings.FieldsSeq(list) {
			known[word] = outcome
		}
	}
	for _, outcome := range []Outcome{NoAnswer, Unsolved, Solved} {
		for _, word := range words[outcome] {
			known[outcomeWord(word)] = outcome
		}
	}
	return &Outcomes{words: known, passMark: passMark}
}

// Parse reads a cell. It keeps no reference to it.
func (o *Outcomes) Parse(cell string) Outcome {
	for i := range o.recent {
		if o.recent[i].cell == cell {
			return o.recent[i].outcome
		}
	}
	outcome := o.judge(cell)
	if len(o.recent) < 8 {
		o.recent = append(o.recent, knownCell{strings.Clone(cell), outcome})
	}
	return outcome
}

func outcomeWord(cell string) string { return strings.ToLower(ID(cell)) }

func (o *Outcomes) judge(cell string) Outcome {
	word := outcomeWord(cell)
	if outcome, known := o.words[word]; known {
		return outcome
	}
	if IsMissing(word) {
		return Empty
	}
	number, percent := strings.CutSuffix(word, "%")
	numbers := Numbers{Comma: strings.Contains(number, ",")}
	score, ok := numbers.Parse(Trim(number))
	if percent && o.passMark <= 1 {
		score /= 100
	}
	switch {
	case !ok:
		return Unknown
	case o.passMark == 0 && (score < 0 || score > 1):
		return OutOfScale
	case score == 1 && o.passMark == 0, score >= o.passMark && o.passMark != 0:
		return Solved
	}
	return Unsolved
}
