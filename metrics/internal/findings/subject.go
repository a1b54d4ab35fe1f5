package findings

import (
	"example.com/pipeline/history"
	"example.com/pipeline/table/schema"
)

// subject is what a finding is about. With the kind, it identifies the finding from one week to the next.
type subject struct {
	about              schema.FindingAbout
	task, level, phase int // or history.None
	// name is the concept's or the group's. Of the data, it tells one trouble from another.
	name string
}

func aboutLevel(level, phase int) subject {
	if phase == history.None {
		return subject{about: schema.AboutLevel, task: history.None, level: level, phase: phase}
	}
	return subject{about: schema.AboutPhase, task: history.None, level: level, phase: phase}
}

// aboutNamed is a subject outside the catalogue's tasks and levels: a concept, a group, the audience or the data.
func aboutNamed(about schema.FindingAbout, name string) subject {
	return subject{about: about, task: history.None, level: history.None, phase: history.None, name: name}
}

func aboutData(trouble string) subject { return aboutNamed(schema.AboutData, trouble) }

// concept is empty unless the subject is one.
func (s subject) concept() string {
	if s.about != schema.AboutConcept {
		return ""
	}
	return s.name
}

// group is empty unless the subject is one, or a task as one group meets it.
func (s subject) group() string {
	if s.about != schema.AboutGroup && s.about != schema.AboutTask {
		return ""
	}
	return s.name
}

// label is the subject in the words that every view shows.
func (s subject) label(catalogue history.Catalogue) string {
	switch s.about {
	case schema.AboutTask:
		return catalogue.Tasks[s.task].Name
	case schema.AboutTasks:
		return "Further tasks"
	case schema.AboutLevel:
		return "Level " + catalogue.Levels[s.level].Label
	case schema.AboutPhase:
		return "Level " + catalogue.Levels[s.level].Label + ", phase " + catalogue.Phases[s.phase].Label
	case schema.AboutConcepts:
		return "Several concepts"
	case schema.AboutAudience:
		return "The audience"
	case schema.AboutAccounts:
		return "Some accounts"
	case schema.AboutData:
		return "The exports"
	}
	return capitalised(string(s.about)) + " " + s.name
}
