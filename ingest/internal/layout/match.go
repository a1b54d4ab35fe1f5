package layout

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Layout is which columns of a table fill which roles.
type Layout struct {
	Header Header
	Traits
	// Columns holds one column for a role, or several to be joined.
	Columns map[Role][]int
	// Rivals holds the columns among which a role is undecided.
	Rivals map[Role][]int
	// IDIsIdentity is whether the id's columns only tell attempts apart, and say nothing of their order.
	IDIsIdentity bool
	// StudentIsID is whether the column `id` was taken for the student, for want of another.
	StudentIsID bool

	settled map[Role]bool
	taken   map[int]bool
	sample  func(column int) []string
}

// Match fills the roles: from what is given, then from a preset, then by the usual names. It asks for a sample of a
// column's cells where the names leave open which hold dates.
func Match(names []string, given Given, sample func(column int) []string) *Layout {
	header := NewHeader(names)
	known := header.preset()
	l := &Layout{
		Header: header, Traits: known.Traits,
		Columns: map[Role][]int{}, Rivals: map[Role][]int{}, settled: map[Role]bool{}, taken: map[int]bool{}, sample: sample,
	}
	for _, role := range Roles {
		if name, ok := given[role]; ok {
			// Exports of another age may name the column differently, but another kind of group or skill is no substitute.
			columns, twins := header.Find(name)
			if role == Concepts && twins != nil {
				columns, twins = twins, nil
			}
			l.fill(role, columns, twins)
			l.settled[role] = columns != nil || name == "" || role == Group || role == Concepts
		}
	}
	if l.settled[Start] {
		l.settled[SpareStart] = true
	}
	l.fillByPreset(known)
	l.fillByUsualNames()
	l.fillByDates()
	l.fillContent(known)
	delete(l.Rivals, MaxScore) // a score can be read without it
	return l
}

func (l *Layout) fillByPreset(known preset) {
	if marks, _ := l.Header.findAny(known.repeatedIf); marks != nil && !l.settled[ID] {
		identity, _ := l.Header.findEach(known.identity)
		if identity == nil { // then a student's rows for one task in one second are all alike
			identity, _ = l.Header.findAny(known.columns[Student])
		}
		l.Columns[ID], l.IDIsIdentity, l.settled[ID] = identity, true, true
	}
	if levels := l.Header.hierarchy(); known.hierarchy && levels != nil && !l.settled[Level] {
		l.Columns[Level], l.settled[Level] = levels, true
	}
	for _, role := range AllRoles {
		choices, ok := known.columns[role]
		if !ok || l.settled[role] {
			continue
		}
		columns, twins := l.Header.findAny(choices)
		if role == Task && known.hierarchy {
			columns = append(l.Header.hierarchy(), columns...)
		}
		if role == SpareStart || len(columns) != 1 || !l.taken[columns[0]] {
			l.fill(role, columns, twins)
		}
		l.settled[role] = l.Has(role) || choices == ""
	}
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
		l.fillWithOneOf(role, l.Header.where(func(column int) bool { return !l.taken[column] && suggested[column] == rankedRole{role, rank} }))
	}
}

// fillWithOneOf leaves the role undecided between several columns.
func (l *Layout) fillWithOneOf(role Role, columns []int) {
	if len(columns) > 1 {
		l.fill(role, nil, columns)
	} else {
		l.fill(role, columns, nil)
	}
}

// Has reports whether the role has a column, or several that vie for it.
func (l *Layout) Has(role Role) bool { return l.Columns[role] != nil || l.Rivals[role] != nil }

// StudentIsDoubtful reports whether the student's column has a name that tables of tasks use too.
func (l *Layout) StudentIsDoubtful() bool {
	return l.StudentIsID || Key(l.ColumnName(Student)) == "subjectid"
}

var scoreWords = regexp.MustCompile(`score|point|grade|mark|credit|result`)

// NamesAScore reports whether the outcome's name says that it counts points, where "correct" would be 0 or 1 at any weight.
func (l *Layout) NamesAScore() bool { return scoreWords.MatchString(Key(l.ColumnName(Solved))) }

var reactionWords = regexp.MustCompile(`^rt$|reaction|latency|response`)

// NamesAReaction reports whether the time's name is that of a quick answer, which is as often given in milliseconds.
func (l *Layout) NamesAReaction() bool { return reactionWords.MatchString(Key(l.ColumnName(Time))) }

// Missing lists the required roles that no column fills.
func (l *Layout) Missing() []Role { return slices.DeleteFunc(slices.Clone(Required), l.Has) }

// Spare lists the named columns that have no role.
func (l *Layout) Spare() []string { return l.Header.Pick(l.spare()) }

func (l *Layout) spare() []int {
	return l.Header.where(func(column int) bool { return !l.taken[column] && l.Header.keys[column] != "" })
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
