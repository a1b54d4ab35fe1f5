package overlap

import "example.com/pipeline/ingest/internal/merge"

// EndsEarlyByErasure reports whether an export ends before the next only because it lacks that one's last students altogether,
// who had been there before. It is then the newer of the two, made after they were erased.
func (c Comparison) EndsEarlyByErasure(rank int) (bool, error) {
	early, late := c.Exports[rank], c.Exports[rank+1]
	if _, standing := early.rows(); standing > 0 || early.Last >= late.Last || early.MayBeCut || early.Abridged {
		return false, nil
	}
	before, after := map[int32]bool{}, map[int32]bool{}
	err := c.each(late, anyDay, func(row *merge.Row) {
		if row.Start > early.Last {
			after[row.Student] = true
		} else {
			before[row.Student] = true
		}
	})
	if err != nil {
		return false, err
	}
	erased := true
	for student := range after {
		erased = erased && before[student]
	}
	err = c.each(early, anyDay, func(row *merge.Row) { erased = erased && !after[row.Student] })
	return erased, err
}
