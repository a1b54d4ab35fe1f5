package ingest

import (
	"slices"

	"example.com/pipeline/ingest/internal/value"
)

const whichKind = `Set export_kind = "cumulative" if later exports repeat earlier ones, or "separate" if each attempt is in one only.`

// checkOverlaps refuses exports that share a day if their rows cannot show which attempts they share.
func (r *reader) checkOverlaps(inputs []*input) (err error) {
	if !slices.ContainsFunc(inputs, func(in *input) bool { return !in.source.HasClock }) {
		return nil
	}
	zone, dated := value.NewZone(r.zone), r.isDated()
	firstOn := map[int32]*input{}
	for _, in := range inputs {
		in.startDays(func(day int32, _ int) {
			switch {
			case !dated:
				day = 0
			case in.source.HasClock: // to meet bare dates, which lie at local midnight
				day = int32(value.FloorDiv(zone.Midnight(zone.Day(int64(day)*value.Day+value.Day/2)), value.Day))
			}
			if first := firstOn[day]; first == nil {
				firstOn[day] = in
			} else if err == nil && first.export != in.export {
				err = r.checkOverlap(first, in)
			}
		})
	}
	return err
}

func (r *reader) checkOverlap(older, newer *input) error {
	switch {
	case older.source.HasClock != newer.source.HasClock:
		return newer.Refuse(0, "shares days with "+older.Name+", but only one of them has times of day, so repeated attempts cannot be found",
			`Leave one out with the setting ignore_files or, if no attempt is in both, set export_kind = "separate".`)
	case older.source.HasClock, r.settings.ExportKind == cumulative, older.decoded.HasIDs && newer.decoded.HasIDs:
		return nil
	}
	return newer.Refuse(0, "may repeat the attempts of "+older.Name+", and has no times of day or ids that would tell",
		whichKind)
}

// checkPrecision refuses an export that has lost its seconds, as Excel makes them do, if it overlaps one that has not.
// Weekly exports may share the day that they were cut on.
func checkPrecision(inputs []*input) (err error) {
	const enoughToTell = 20
	coarseOn := map[int32]*input{}
	for _, in := range inputs {
		if seen := in.decoded.Ordering(); seen.PastMidnight && seen.PastMinute == 0 && seen.Dates >= enoughToTell {
			in.startDays(func(day int32, _ int) { coarseOn[day] = in })
		}
	}
	for _, in := range inputs {
		if seen := in.decoded.Ordering(); 2*seen.PastMinute <= seen.Dates || !in.decoded.HasDates() {
			continue
		}
		sharedDay := map[*input]int32{}
		in.startDays(func(day int32, _ int) {
			coarse := coarseOn[day]
			if other, shared := sharedDay[coarse]; shared && other != day && coarse != nil && coarse.export != in.export && err == nil {
				err = coarse.Refuse(0, "shares days with "+in.Name+", but its times have lost their seconds, so repeated attempts cannot be found",
					`Use the file as it was exported or, if no attempt is in both, set export_kind = "separate".`)
			}
			sharedDay[coarse] = day
		})
	}
	return err
}
