package page

import (
	"html/template"
	"io"
	"slices"
	"strconv"

	"example.com/pipeline/table"
)

// The sections, in order. Users' own come between the two lists.
var (
	mainSections = []section{
		newSection("week", "Overview", "", week),
		newSection("findings", "What to fix", "", findings),
		newSection("activity", "Activity", "", activity),
		newSection("levels", "Levels", "levels", levels),
		newSection("progress", "Progress and mastery", "", progress),
		newSection("tasks", "Tasks", "tasks", tasks),
		newSection("details", "Task details", "featured_tasks", details),
		newSection("requirements", "Requirements", "requirements", requirements),
		newSection("groups", "Groups", "groups", groups),
		newSection("data", "Data quality", "", dataQuality),
	}
	appendix = []section{
		newSection("scale", "Ability and difficulty", "wright", scale),
		newSection("fit", "Fit", "tasks", fit),
		newSection("models", "Models and drift", "models", models),
		newSection("methods", "Methods", "", methods),
	}
)

// section is a part of the page with a heading and a place in the navigation.
type section struct {
	ID, Title string
	// Part heads the navigation from this section on.
	Part string
	// Absent is the line that stands in for Body when the log lacks what the section needs.
	Absent string
	Body   template.HTML

	needs string
	draw  func(io.Writer, *source) error
}

// newSection shows the view with templates/sections/ID.html, unless the table that it needs, if any, is absent.
func newSection[View any](id, title, needs string, view func(*source) View) section {
	return section{ID: id, Title: title, needs: needs, draw: func(w io.Writer, from *source) error {
		return parsed().ExecuteTemplate(w, id+".html", view(from))
	}}
}

func sectionsOf(report Report) []section {
	var own []section
	for i, user := range report.Sections {
		own = append(own, newOwnSection(i, user))
	}
	all := slices.Concat(mainSections, own, appendix)
	all[len(mainSections)].Part = "Your sections"
	all[len(all)-len(appendix)].Part = "Appendix"
	return all
}

func newOwnSection(i int, user table.Section) section {
	title := user.Title
	if title == "" {
		title = user.Name
	}
	s := newSection("own", title, "", func(*source) ownView { return ownSection(user) })
	s.ID += "-" + strconv.Itoa(i+1)
	return s
}
