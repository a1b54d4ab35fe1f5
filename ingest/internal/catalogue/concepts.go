package catalogue

import (
	"strings"

	"example.com/pipeline/history"
)

// miniCode is every character of the notation that RoboMission writes programs in.
const miniCode = "flrsRWI/{}!x<>=kbgyd0123456789"

var (
	keywordConcepts = map[rune]string{
		'R': history.ConceptRepeat, 'W': history.ConceptWhile, 'I': history.ConceptIf, '/': history.ConceptElse, 'x': history.ConceptPosition,
	}
	objectConcepts = map[rune]string{
		'D': "diamond", 'M': "meteoroid", 'A': "asteroid", 'W': "wormhole", 'X': "wormhole", 'Y': "wormhole", 'Z': "wormhole",
	}
)

// readSolution returns a solution with red spelled r, which later exports spell d, and its programming concepts.
// Another system's solution has none.
func readSolution(solution string) (spelled string, concepts []string) {
	if strings.Trim(solution, miniCode) != "" || !strings.Contains(solution, "{") {
		return solution, nil
	}
	spelled = strings.ReplaceAll(solution, "d", "r")
	for i, letter := range spelled {
		if concept, ok := keywordConcepts[letter]; ok {
			concepts = append(concepts, concept)
		}
		test := strings.TrimPrefix(spelled[i+1:], "!")
		if (letter == 'W' || letter == 'I') && test != "" && strings.Contains("kbgyr", test[:1]) {
			concepts = append(concepts, history.ConceptColour)
		}
	}
	return spelled, concepts
}

// readSetting returns a task's world and limits in one spelling, and its game concepts. A setting is JSON or a Python
// dictionary, and its fields are either nested lists or a text such as "b|bD;k|kS".
func readSetting(setting string) (spelled string, concepts []string) {
	fields := valueOf(setting, "fields")
	if fields == "" {
		return setting, nil
	}
	spelled = strings.ReplaceAll(flatten(fields), "d", "r")
	for object, concept := range objectConcepts {
		if strings.ContainsRune(spelled, object) {
			concepts = append(concepts, concept)
		}
	}
	for _, limit := range []string{"energy", "length"} {
		rest := valueOf(setting, limit)
		if number := rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789"))]; number != "" {
			spelled += " " + limit + "=" + number
			concepts = append(concepts, limit+"-limit")
		}
	}
	return spelled, concepts
}

// valueOf returns the text from a key's value on, or "".
func valueOf(setting, key string) string {
	for _, quote := range []string{`"`, `'`} {
		if _, rest, found := strings.Cut(setting, quote+key+quote); found {
			return strings.TrimLeft(rest, ": ")
		}
	}
	return ""
}

// flatten writes the fields that text begins with as "b|bD;k|kS".
func flatten(text string) string {
	if text[0] != '[' {
		fields, _, _ := strings.Cut(text[1:], text[:1])
		return fields
	}
	var flat []byte
	depth := 0
	for _, c := range []byte(text) {
		switch {
		case c == '[':
			depth++
		case c == ']' && depth == 1:
			return string(flat)
		case c == ']':
			depth--
		case c == ',' && depth <= 2:
			flat = append(flat, ";|"[depth-1])
		case (c|0x20)-'a' < 26:
			flat = append(flat, c)
		}
	}
	return string(flat)
}
