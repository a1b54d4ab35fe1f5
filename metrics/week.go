package metrics

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/table"
)

// windowCount is this week and the four before it.
const windowCount = 5

// window is what a student, a class or everyone did in seven days.
type window struct {
	active, newcomers, seconds float64
	// eventual is out of the first tries, and counts those whose task was solved before the window ended.
	all, first, eventual trials
	// late counts the attempts that began later on the window's last day than the log's last attempt did on its own.
	late float64
}

// trials is how many there were, how many succeeded, and how many would if each task kept its record of all time.
type trials struct{ n, successes, expected float64 }

func (t *trials) add(other trials) {
	t.n += other.n
	t.successes += other.successes
	t.expected += other.expected
}

func (w *window) add(other *window) {
	w.active += other.active
	w.newcomers += other.newcomers
	w.seconds += other.seconds
	w.late += other.late
	w.all.add(other.all)
	w.first.add(other.first)
	w.eventual.add(other.eventual)
}

func sumOf(windows []window) (sum window) {
	for i := range windows {
		sum.add(&windows[i])
	}
	return sum
}

// windows holds this week, then the earlier ones from the latest back.
type windows [windowCount]window

// thisWeek is the seven days that end on the as-of date, and the whole seven-day windows before them. In a report on a term
// it is the term, and as many days before it.
type thisWeek struct {
	source  *source
	isTerm  bool
	days    int // of a window
	earlier int // how many earlier windows the log covers
	// cutShort is whether the log begins within the window before a term, whose ratios compare but whose amounts do not.
	cutShort bool
	// compared lists this week and the earlier windows that have attempts. An empty one may be a missing export.
	compared []int
	total    windows
	mixes    [windowCount]taskMix
	noises   []noise // by measure
	top      [2]dominance
}

// dominance is the most attempts that one student, and one class, made in a window.
type dominance struct {
	student, class float64
	classSize      int
}

// measureWeek takes the first day of a term or nil.
func (c *counts) measureWeek(term *arrow.Date32) *thisWeek {
	w := &thisWeek{source: c.source, days: weekDays, noises: table.Map(measures, func(m measure) noise { return m.newNoise() })}
	if !c.Dated {
		return w
	}
	w.earlier = min(max(c.Days()/weekDays-1, 0), windowCount-1)
	if w.isTerm = term != nil && *term <= c.LastDay; w.isTerm {
		w.days = int(c.LastDay-*term) + 1
		w.earlier, w.cutShort = min(max(c.Days()-w.days, 0), 1), c.Days() < 2*w.days
	}
	w.compared = c.windowsWithAttempts(1+w.earlier, w.days)
	pass := c.newWeekPass(1+w.earlier, w.days)
	var together windows
	for _, cluster := range c.clusters() {
		active := false
		for student := cluster.from; student < cluster.to; student++ {
			if c.activity.stays[student].last >= pass.from {
				active = true
				alone := pass.count(student)
				w.addStudent(&together, &alone)
			}
		}
		if active {
			w.addCluster(&together, cluster.size() > 1)
			together = windows{}
		}
	}
	w.mixes = c.windowMixes(pass.taskWindows)
	return w
}

func (c *counts) windowsWithAttempts(covered, days int) []int {
	return slices.DeleteFunc(indexes(covered), func(i int) bool {
		end := c.Days() - i*days
		return i > 0 && !slices.ContainsFunc(c.activity.days[max(end-days, 0):end], func(day period) bool { return day.Attempts > 0 })
	})
}

// keepCompared moves the compared windows to the front, and returns them.
func (w *thisWeek) keepCompared(all *windows) []window {
	for to, from := range w.compared {
		all[to] = all[from]
	}
	return all[:len(w.compared)]
}

func (w *thisWeek) addStudent(cluster, student *windows) {
	for i := range student {
		cluster[i].add(&student[i])
	}
	for i := range w.top {
		w.top[i].student = max(w.top[i].student, student[i].all.n)
	}
}

func (w *thisWeek) addCluster(cluster *windows, isClass bool) {
	for i := range cluster {
		w.total[i].add(&cluster[i])
	}
	for i := range w.top {
		// One student who comes back alone is no longer a class.
		if isClass && cluster[i].active > 1 && cluster[i].all.n > w.top[i].class {
			w.top[i].class, w.top[i].classSize = cluster[i].all.n, int(cluster[i].active)
		}
	}
	compared := w.keepCompared(cluster)
	for _, noise := range w.noises {
		noise.add(compared)
	}
}

func (w *thisWeek) topShares() (student, class float64) {
	if !w.source.log.HasClock {
		return share(w.top[0].student, w.total[0].all.n), math.NaN()
	}
	return share(w.top[0].student, w.total[0].all.n), share(w.top[0].class, w.total[0].all.n)
}

// dominanceNote also speaks of the week before, since this one is set against it.
func (w *thisWeek) dominanceNote() string {
	var sentences []string
	weeks := [len(w.top)]string{"this week's attempts", "the attempts of the week before"}
	if w.isTerm {
		weeks = [len(w.top)]string{"this period's attempts", "the attempts of the period before"}
	}
	for i, week := range weeks {
		top, attempts := w.top[i], w.total[i].all.n
		student, class := share(top.student, attempts), share(top.class, attempts)
		switch dominant := w.source.settings.DominantShare; {
		case student >= dominant && student > class/2:
			sentences = append(sentences, fmt.Sprintf("One student made %.0f%% of %s.", 100*student, week))
		case class >= dominant:
			sentences = append(sentences,
				fmt.Sprintf("One class (%d students who began together) made %.0f%% of %s.", top.classSize, 100*class, week))
		}
	}
	return strings.Join(sentences, " ")
}
