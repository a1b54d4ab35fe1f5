package layout

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/pipeline/history"
	"example.com/pipeline/ingest/internal/value"
)

// Layout is which columns of a table fill which roles.
type Layout struct {
	Header Header
	// Name is that of the preset, or "by column names".
	Name string
	// Columns holds one column for a role, or several to be joined.
	Columns map[Role][]int
	// Rivals holds the columns among which a role is undecided.
	Rivals map[Role][]int
	// SkipsOpened is whether an unsolved row of 0 seconds was only opened; HasCatalogue, whether rows describe their tasks.
	SkipsOpened, HasCatalogue bool
	// NeverQuotes is whether the system leaves tab-separated values unquoted.
	NeverQuotes bool
	// Duplicates is the Name of the layout in which the system exports the same answers another way.
	Duplicates string
	// StudentIsID is whether the column `id` was taken for the student, for want of another.
	StudentIsID bool

	settled map[Role]bool
	taken   map[int]bool
	sample  func(column int) []string
}

// Match fills the roles: from what is given, then from a preset, then by the usual names. It asks for a sample of a
// column's cells where the name `time` leaves open whether they are dates or durations.
func Match(names []string, given Given, sample func(column int) []string) *Layout {
	header := NewHeader(names)
	known := header.preset()
	l := &Layout{
		Header: header, Name: known.name, SkipsOpened: known.skipsOpened, HasCatalogue: known.hasCatalogue,
		NeverQuotes: known.neverQuotes, Duplicates: known.duplicates,
		Columns: map[Role][]int{}, Rivals: map[Role][]int{}, settled: map[Role]bool{}, taken: map[int]bool{}, sample: sample,
	}
	for _, role := range Roles {
		if name, ok := given[role]; ok {
			// Exports of another age may name the column differently, but another kind of group is no substitute.
			columns, twins := header.Find(name)
			l.fill(role, columns, twins)
			l.settled[role] = columns != nil || name == "" || role == Role(history.Group)
		}
	}
	if l.settled[Start] {
		l.settled[SpareStart] = true
	}
	for _, role := range append(slices.Clone(Roles), SpareStart) {
		if choices, ok := known.columns[role]; ok && !l.settled[role] {
			columns, twins := header.findAny(choices)
			if role == SpareStart || len(columns) != 1 || !l.taken[columns[0]] {
				l.fill(role, columns, twins)
			}
			l.settled[role] = l.Has(role) || choices == ""
		}
	}
	l.fillByUsualNames()
	return l
}

func (l *Layout) fill(role Role, columns, twins []int) {
	switch {
	case twins != nil:
		l.Rivals[role] = twins
	case columns != nil:
		l.Columns[role] = columns
	}
	for _, column := range slices.Concat(columns, twins) {
		l.taken[column] = true
	}
}

func (l *Layout) fillByUsualNames() {
	suggested := make([]rankedRole, len(l.Header.Names))
	timeOfDay := -1
	for column, name := range l.Header.Names {
		if suggested[column] = usualRole(name); l.taken[column] || suggested[column].role != Time {
			continue
		}
		key, unit := withoutUnit(name)
		if key != "time" && key != "answertime" {
			continue
		}
		switch cells := l.sample(column); {
		case len(cells) == 0: // a quiet week, which no rivalry with a duration may stop
			suggested[column].rank++
		case areDates(cells):
			suggested[column] = rankedRole{Start, 2}
		case Units[unit] == 0 && areTimesOfDay(cells):
			timeOfDay = column
		}
	}
	l.fillFrom(Start, suggested)
	if start := l.Columns[Start]; timeOfDay >= 0 && len(start) == 1 && !strings.Contains(strings.Join(l.sample(start[0]), ""), ":") {
		l.fill(Start, []int{start[0], timeOfDay}, nil)
	}
	l.fillFrom(Student, suggested)
	if id := l.Header.First("id"); !l.Has(Student) && id >= 0 && !l.taken[id] {
		l.fill(Student, []int{id}, nil)
		l.StudentIsID = true
	}
	for _, role := range Roles {
		l.fillFrom(role, suggested)
	}
}

// fillFrom gives an open role to the free column whose name ranks highest.
func (l *Layout) fillFrom(role Role, suggested []rankedRole) {
	for rank := 0; rank <= len(usualNames[role]) && !l.settled[role] && !l.Has(role); rank++ {
		columns := l.Header.where(func(column int) bool { return !l.taken[column] && suggested[column] == rankedRole{role, rank} })
		if len(columns) > 1 {
			l.fill(role, nil, columns)
		} else {
			l.fill(role, columns, nil)
		}
	}
}

func areDates(cells []string) bool {
	dates := value.NewDates(value.DateFormat{}, true, time.UTC, time.UTC)
	count := 0
	for _, cell := range cells {
		_, dayFirst := dates.Parse(cell)
		if dayFirst || strings.Count(cell, "/") == 2 {
			count++
		}
	}
	return 2*(count-dates.Seen.Counters) > len(cells)
}

// areTimesOfDay takes times that are all in the first hour for durations.
func areTimesOfDay(cells []string) bool {
	pastOne := func(cell string) bool { return !strings.HasPrefix(cell, "0:") && !strings.HasPrefix(cell, "00:") }
	return slices.ContainsFunc(cells, pastOne) && !slices.ContainsFunc(cells, func(cell string) bool { return !value.IsTimeOfDay(cell) })
}

// Has reports whether the role has a column, or several that vie for it.
func (l *Layout) Has(role Role) bool { return l.Columns[role] != nil || l.Rivals[role] != nil }

// Missing lists the required roles that no column fills.
func (l *Layout) Missing() []Role { return slices.DeleteFunc(slices.Clone(Required), l.Has) }

// Spare lists the named columns that have no role.
func (l *Layout) Spare() []string {
	return l.Header.Pick(l.Header.where(func(column int) bool { return !l.taken[column] && l.Header.keys[column] != "" }))
}

// ColumnName is what fills a role, as the settings would give it.
func (l *Layout) ColumnName(role Role) string {
	return strings.Join(l.Header.Pick(l.Columns[role]), "+")
}

// TimeUnit is the seconds in the unit that the time column's name states, and 0 if that is not known.
func (l *Layout) TimeUnit() float64 {
	_, unit := withoutUnit(l.ColumnName(Time))
	if Units[unit] == 0 && l.SkipsOpened { // RoboMission counts seconds
		return 1
	}
	return Units[unit]
}

// SaysUTC reports whether the name of a role's column says that its times are in UTC.
func (l *Layout) SaysUTC(role Role) bool {
	_, unit := withoutUnit(l.ColumnName(role))
	return unit == "utc"
}

// String is like "student=user_id, task=step_id".
func (l *Layout) String() string {
	var pairs []string
	for _, role := range Roles {
		if l.Columns[role] != nil {
			pairs = append(pairs, fmt.Sprintf("%s=%s", role, l.ColumnName(role)))
		}
	}
	return strings.Join(pairs, ", ")
}
