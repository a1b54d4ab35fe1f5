package page

import (
	"cmp"
	"html/template"
	"io"
	"slices"

	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// The sections, in order. Users' own come between the two lists.
var (
	mainSections = []section{
		newSection("week", "Overview", always, week),
		newSection("findings", "What to fix", always, findings),
		newSection("changes", "Did it help?", schema.ChangesTable, changes),
		newSection("learning", "Learning", schema.ConceptsTable, learning),
		newSection("activity", "Activity", always, activity),
		newSection("levels", "Levels", schema.LevelsTable, levels),
		newSection("progress", "Progress and mastery", always, progress),
		newSection("tasks", "Tasks", schema.TasksTable, tasks),
		newSection("details", "Task details", schema.FeaturedTasksTable, details),
		newSection("requirements", "Requirements", schema.RequirementsTable, requirements),
		newSection("groups", "Groups", schema.GroupsTable, groups),
		newSection("data", "Data quality", always, dataQuality),
	}
	appendix = []section{
		newSection("scale", "Ability and difficulty", schema.WrightTable, scale),
		newSection("fit", "Fit", schema.TasksTable, fit),
		newSection("models", "Models and drift", schema.ModelsTable, models),
		newSection("methods", "Methods", always, methods),
	}
)

// always is what a section needs that has something to say of any log.
var always table.ID

// section is a part of the page with a heading and a place in the navigation.
type section struct {
	ID, Title string
	// Part heads the navigation from this section on.
	Part string
	// Absent is the line that stands in for Body when the log lacks what the section needs.
	Absent string
	Body   template.HTML

	needs table.ID
	draw  func(io.Writer, *source) error
}

// newSection shows the view with templates/sections/ID.html, unless the table that it needs, if any, is absent.
func newSection[View any](id, title string, needs table.ID, view func(*source) View) section {
	return section{ID: id, Title: title, needs: needs, draw: func(w io.Writer, from *source) error {
		return parsed().ExecuteTemplate(w, id+".html", view(from))
	}}
}

func sectionsOf(report Report) []section {
	var own []section
	for _, user := range report.Sections {
		s := newSection("own", cmp.Or(user.Title, user.Name), always, func(from *source) ownView { return ownSection(user, from.zone()) })
		s.ID = anchor("own", user.Name)
		own = append(own, s)
	}
	all := slices.Concat(mainSections, own, appendix)
	all[len(mainSections)].Part = "Your sections"
	all[len(all)-len(appendix)].Part = "Appendix"
	if schema.IsOfGroups(report.Tables) {
		all = slices.Insert(all, 1, newSection("everyone", "Against everyone", schema.AgainstEveryoneTable, againstEveryone))
	}
	return all
}
