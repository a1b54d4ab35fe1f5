package table

// ShowsRetries reports whether students retry often enough for first-try and eventual success to say more than the
// success ratio does. Every view of the tables goes by it.
func (s Set) ShowsRetries() bool { return s.Get("summary").Col("retry_share").Float(0) >= 0.05 }
