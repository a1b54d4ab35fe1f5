package page

import (
	"io"
	"time"
)

// IndexEntry is one published report in the archive. SuccessRatio is NaN where undefined.
type IndexEntry struct {
	Folder, AsOf                                                                    string
	Attempts, Students, Findings, NewFindings, Rejected, WeekAttempts, WeekStudents int
	SuccessRatio                                                                    float64
	Latest                                                                          bool
}

// Day is the as-of date as the page writes it, or "" for a log without dates.
func (e IndexEntry) Day() string {
	day, err := time.Parse(time.DateOnly, e.AsOf)
	if err != nil {
		return ""
	}
	return day.Format(dateLayout)
}

type indexView struct {
	Title   string
	Entries []IndexEntry
}

// WriteIndex writes the archive's page, with the entries in the order given.
func WriteIndex(w io.Writer, title string, entries []IndexEntry) error {
	return parsed().ExecuteTemplate(w, "index.html", indexView{title, entries})
}
