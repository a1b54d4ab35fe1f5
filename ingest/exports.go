package ingest

import (
	"cmp"
	"math"
	"path"
	"regexp"
	"slices"
	"time"

	"example.com/pipeline/history"
	"example.com/pipeline/ingest/internal/catalogue"
	"example.com/pipeline/ingest/internal/value"
	"example.com/pipeline/table"
)

// export is the files that were exported together.
type export struct {
	name, origin string
	inputs       []*input
	// last is when its data ends, or what stands in for that.
	last    int64
	hasData bool
}

// group makes exports of the files, oldest first. The files of the exports in apart each count as one of their own.
func (r *reader) group(apart map[*export]bool) []*export {
	catalogued := map[string]bool{}
	for _, in := range r.having(history.RoleCatalogue) {
		catalogued[in.Folder()] = catalogued[in.Folder()] || in.columns.Kind == catalogue.Tasks
	}
	var exports []*export
	byOrigin := map[string]*export{}
	for _, in := range r.inputs {
		name, origin := in.Name, in.Origin
		switch {
		case catalogued[in.Folder()] && !apart[in.export]:
			name, origin = path.Dir(in.Name), in.Folder()
		case in.Bundle != nil && !apart[in.export]:
			name, origin = in.Bundle.Name, in.Bundle.Origin
		case in.IsPart():
			name, origin = path.Join(path.Dir(in.Name), "part-*"), path.Join(in.Folder(), "part-*")
		}
		if byOrigin[origin] == nil {
			byOrigin[origin] = &export{name: name, origin: origin}
			exports = append(exports, byOrigin[origin])
		}
		e := byOrigin[origin]
		e.inputs, e.hasData = append(e.inputs, in), e.hasData || in.hasAttempts()
	}
	rank(exports)
	return exports
}

func (e *export) withAttempts() []*input { return table.Filter(e.inputs, (*input).hasAttempts) }

// endOfData passes over strays that later exports have since caught up with.
func (e *export) endOfData() (last int64) {
	dated := table.Filter(e.withAttempts(), func(in *input) bool { return in.decoded.HasDates() })
	for _, in := range dated {
		last = max(last, in.decoded.Last)
	}
	return min(last, endOfBody(dated)-1)
}

func (in *input) hasAttempts() bool {
	return in.role == history.RoleAttempts && in.Refused == nil && in.decoded.Attempts > 0
}

// rank sorts by the end of the data and then by path. An export with no attempts goes by the date in its name. Failing
// that, a quiet week follows its neighbour by path, and a catalogue that was supplied by itself is the newest.
func rank(exports []*export) {
	slices.SortStableFunc(exports, func(a, b *export) int { return value.CompareNatural(a.origin, b.origin) })
	previous := int64(math.MinInt64)
	for _, e := range exports {
		named, isNamed := e.dateInNames()
		switch {
		case e.hasData:
			e.last = e.endOfData()
			previous = e.last
		case isNamed:
			e.last = named
		case slices.ContainsFunc(e.inputs, func(in *input) bool { return in.role == history.RoleAttempts }):
			e.last = previous
		default:
			e.last = math.MaxInt64
		}
	}
	slices.SortStableFunc(exports, func(a, b *export) int { return cmp.Compare(a.last, b.last) })
}

func (e *export) dateInNames() (int64, bool) {
	for _, in := range slices.Backward(e.inputs) {
		if date, found := dateInName(in.Name); found && in.role != history.RoleUnused {
			return date, true
		}
	}
	return 0, false
}

var namedDate = regexp.MustCompile(`((?:19|20)\d\d)[-_]?(\d\d)(?:[-_]?(\d\d))?`)

// dateInName is the end of the last day or month that a name mentions.
func dateInName(name string) (int64, bool) {
	for _, parts := range slices.Backward(namedDate.FindAllStringSubmatch(name, -1)) {
		if day, err := time.Parse("20060102", parts[1]+parts[2]+parts[3]); err == nil {
			return day.AddDate(0, 0, 1).UnixMicro() - 1, true
		}
		if month, err := time.Parse("200601", parts[1]+parts[2]); err == nil {
			return month.AddDate(0, 1, 0).UnixMicro() - 1, true
		}
	}
	return 0, false
}
