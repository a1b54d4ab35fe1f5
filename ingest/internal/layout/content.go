package layout

import (
	"regexp"
	"slices"
	"strings"

	"example.com/pipeline/history"
	"example.com/pipeline/table"
)

// isContent tells the attributes that say what a task is about, or what was answered. A log can be read without them, so they
// never refuse a file, and their columns stay on offer for the other roles.
func isContent(attribute history.Declaration) bool {
	return attribute.Kind == history.List || attribute.Kind == history.Description || attribute.Kind == history.FreeText
}

// fillContent gives each of those roles the free column with the earliest of its usual names.
func (l *Layout) fillContent(known preset) {
	for _, attribute := range history.Attributes {
		role := Role(attribute.Role)
		if !isContent(attribute) || l.settled[role] {
			continue
		}
		keys := strings.Fields(attribute.UsualNames)
		if role == Concepts {
			keys = append(keys, l.Header.skillModelKeys()...)
		}
		if role == Answer && known.answer != "" {
			keys = slices.Insert(keys, 0, Key(known.answer))
		}
		if columns := l.firstFree(role, keys); columns != nil && attribute.Kind == history.List {
			l.Columns[role] = columns
		} else if columns != nil {
			l.Columns[role] = columns[:1]
		}
	}
	if ids := l.firstFree(Concepts, strings.Fields(history.ConceptIDNames)); ids != nil && !l.settled[Concepts] && !slices.Equal(ids, l.Columns[Concepts]) {
		l.Columns[SpareConcepts] = ids
	}
}

// measurement is a number such as an estimate of the student's skill, which no one would name a concept or a level by.
var measurement = regexp.MustCompile(`^-?\d*[.,]\d{4,}$`)

// firstFree lists the columns of the first key that has any free ones.
func (l *Layout) firstFree(role Role, keys []string) []int {
	for _, key := range keys {
		columns := l.Header.where(func(column int) bool { return l.Header.keys[column] == key && !l.taken[column] })
		if columns != nil && (role == Answer || !slices.ContainsFunc(l.sample(columns[0]), measurement.MatchString)) {
			return columns
		}
	}
	return nil
}

var skillModel = regexp.MustCompile(`^(?i:KC) ?\(.+\)$`)

// SkillModels lists the names of DataShop's columns such as KC (Default), each of which is another way to divide the steps
// into skills.
func (h Header) SkillModels() (names []string) {
	for _, name := range h.Names {
		if skillModel.MatchString(name) && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// skillModelKeys leaves out the two models that DataShop adds to every data set as baselines.
func (h Header) skillModelKeys() []string {
	return table.Filter(table.Map(h.SkillModels(), Key), func(key string) bool { return key != "kcsinglekc" && key != "kcuniquestep" })
}
