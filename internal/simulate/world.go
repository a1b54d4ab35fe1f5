package simulate

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/history"
)

// attempt is one row of an export.
type attempt struct {
	student, task, group int32
	second               int32 // of the day, at its start
	seconds              int32
	edits, executions    int32
	solved               bool
}

func (a attempt) outcome() uint8 {
	if a.solved {
		return 1
	}
	return 0
}

// batch is what happened on one day.
type batch struct {
	day       int // from 0
	date      arrow.Date32
	before    int       // the number of earlier attempts
	attempts  []attempt // by start
	newcomers []Student // by number
}

func (b *batch) start(a attempt) arrow.Timestamp {
	return (arrow.Timestamp(b.date)*secondsPerDay + arrow.Timestamp(a.second)) * 1e6
}

// world plays the log a day at a time. It holds only that day's attempts and the students who will be back.
type world struct {
	Options
	random   *rand.Rand
	course   *course
	calendar []day
	selector selector
	learnt   []float64

	today   *batch
	waiting [][]*student // by the day of their next visit
	// arrived, classes and made count the students, classes and attempts so far.
	arrived, classes, made int
	// discouragement is the mean over attempts of how much they raise the chance of leaving.
	discouragement mean
	firstVisit     mean // in attempts
}

func newWorld(o Options) (*world, error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	o = o.sized()
	stream := func(n uint64) *rand.Rand { return rand.New(rand.NewPCG(o.Seed, n)) }
	w := &world{
		Options: o, random: stream(1), course: newCourse(o, stream(2)), calendar: newCalendar(o, stream(3)),
		learnt: learningCurve(o.Learning), waiting: make([][]*student, 7*o.Weeks),
	}
	w.course.addConcepts(o, stream(5))
	w.course.plant(o, stream(4))
	w.course.plantInConcepts(o, stream(6))
	w.course.plantEdits(o, w.calendar, stream(20))
	w.firstVisit.add(w.meanStay() / visitsPerStudent)
	var err error
	w.selector, err = newSelector(w)
	return w, err
}

// run hands over each day in turn. The receiver may keep the batch.
func (w *world) run(ctx context.Context, each func(*batch) error) error {
	classesLeft := 0
	for _, d := range w.calendar {
		classesLeft += d.classes
	}
	var spare []attempt
	for i, d := range w.calendar {
		if err := ctx.Err(); err != nil {
			return err
		}
		w.today = &batch{day: i, date: d.date, before: w.made, attempts: spare[:0]}
		w.course.setDay(i < 7*editWeek(w.Options), len(w.calendar)-i <= changeDays)
		classesLeft -= d.classes
		w.play(d, classesLeft)
		spare, w.today.attempts = w.today.attempts, byStart(w.today.attempts)
		if err := each(w.today); err != nil {
			return err
		}
	}
	return nil
}

// play fills a day with its classes, then those who come back, then newcomers, up to exactly its share of the attempts.
func (w *world) play(d day, classesLeft int) {
	limit := w.made + (w.Attempts-w.made)*3/4 // something is left for the other days
	for range d.classes {
		w.lesson(limit)
	}
	left := float64(w.Attempts - w.made)
	forClasses := min(left/2+left*w.Classes/2, float64(classesLeft*classSize)*w.firstVisit.value())
	limit = w.made + int(math.Round(d.share*(left-forClasses)))
	for _, s := range w.waiting[w.today.day] {
		if w.made < limit {
			w.visit(s, visitStart(w.random), limit)
		} else {
			w.comeBack(s, daysAway(w.random))
		}
	}
	w.waiting[w.today.day] = nil
	for w.made < limit {
		w.visit(w.arrive(nil), visitStart(w.random), limit)
	}
}

func (w *world) lesson(limit int) {
	pupils := class{number: w.classes, group: w.newGroup(), ability: classSD * w.random.NormFloat64()}
	w.classes++
	bell := lessonStart(w.random)
	for n := classSize - 6 + w.random.IntN(13); n > 0 && w.made < limit; n-- {
		before := w.made
		w.visit(w.arrive(&pupils), bell+w.random.IntN(300), limit)
		w.firstVisit.add(float64(w.made - before))
	}
}

const visitsPerStudent = 2

// visit has a student practise until they leave, finish the course, stop for the day, or the log has limit attempts.
func (w *world) visit(s *student, second, limit int) {
	stopChance := (visitsPerStudent - 1) / w.meanStay()
	for w.made < limit && second < secondsPerDay {
		task := w.choose(s)
		if task == history.None {
			return
		}
		a := w.attempt(s, task, second)
		w.today.attempts = append(w.today.attempts, a)
		w.made++
		w.selector.record(s, a)
		if w.leaves(s, a) {
			return
		}
		second += int(a.seconds) + 2 + w.random.IntN(10)
		if !a.solved && w.random.Float64() < w.Retries {
			s.retry = int(a.task)
		} else if w.random.Float64() < stopChance {
			break
		}
	}
	w.comeBack(s, daysAway(w.random))
}

func (w *world) choose(s *student) int {
	if task := s.retry; task != history.None {
		s.retry = history.None
		return task
	}
	if w.Wander > 0 && w.random.Float64() < w.Wander {
		return w.random.IntN(w.Tasks)
	}
	return w.selector.next(s)
}

func (w *world) comeBack(s *student, days int) {
	if day := w.today.day + days; day < len(w.waiting) {
		w.waiting[day] = append(w.waiting[day], s)
	}
}

func (w *world) meanStay() float64 { return float64(w.Attempts) / float64(w.Students) }

// stay is the number of attempts to expect of a newcomer. It leans against any surplus of students so far, such as the
// end of the log causes by cutting stays short.
func (w *world) stay() float64 {
	slack := 10 + 0.2*float64(w.Students)
	surplus := (float64(w.arrived) + slack) / (float64(w.made)/w.meanStay() + slack)
	return w.meanStay() * min(2, max(0.5, surplus*surplus))
}

// byStart returns the attempts in order, by counting.
func byStart(attempts []attempt) []attempt {
	next := make([]int32, secondsPerDay+1)
	for i := range attempts {
		next[attempts[i].second+1]++
	}
	for second := range secondsPerDay {
		next[second+1] += next[second]
	}
	sorted := make([]attempt, len(attempts))
	for _, a := range attempts {
		sorted[next[a.second]] = a
		next[a.second]++
	}
	return sorted
}
