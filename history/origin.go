package history

// Origin is the whole history that a log was selected from. What goes by a student's past, such as an opportunity with a
// concept, is counted there.
type Origin struct {
	Attempts Attempts
	Concepts *ConceptMap
	selected []bool // by attempt; nil for all
}

// Origin returns the log's own attempts unless Select made it. A log without concepts has no use for one, and returns nil.
func (l *Log) Origin() *Origin {
	if l.origin != nil {
		return l.origin
	}
	concepts := l.ConceptMap()
	if concepts == nil {
		return nil
	}
	return &Origin{Attempts: l.Attempts, Concepts: concepts}
}

// IsSelected reports whether an attempt of the whole history is in the log.
func (o *Origin) IsSelected(attempt int) bool { return o.selected == nil || o.selected[attempt] }

// narrowed keeps some runs of the attempts that are selected so far.
func (o *Origin) narrowed(runs []run) *Origin {
	if o == nil {
		return nil
	}
	selected, place := make([]bool, o.Attempts.Len()), int32(0)
	for attempt := 0; attempt < len(selected) && len(runs) > 0; attempt++ {
		if o.IsSelected(attempt) {
			selected[attempt] = place >= runs[0].from
			if place++; place == runs[0].to {
				runs = runs[1:]
			}
		}
	}
	return &Origin{Attempts: o.Attempts, Concepts: o.Concepts, selected: selected}
}
