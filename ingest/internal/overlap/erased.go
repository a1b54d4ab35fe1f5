package overlap

import "example.com/pipeline/ingest/internal/merge"

// EndsEarlyByErasure reports whether the first of two exports ends before the other only because it lacks that one's last students altogether,
// who had been there before. It is then the newer of the two, made after they were erased.
func (c Comparison) EndsEarlyByErasure() bool {
	early, late := c.Exports[0], c.Exports[1]
	if _, standing := early.rows(); standing > 0 || early.Last >= late.Last || early.MayBeCut || early.Abridged {
		return false
	}
	before, after := map[int32]bool{}, map[int32]bool{}
	c.each(late, anyDay, func(row *merge.Row) {
		if row.Start > early.Last {
			after[row.Student] = true
		} else {
			before[row.Student] = true
		}
	})
	erased := true
	for student := range after {
		erased = erased && before[student]
	}
	c.each(early, anyDay, func(row *merge.Row) { erased = erased && !after[row.Student] })
	return erased
}
