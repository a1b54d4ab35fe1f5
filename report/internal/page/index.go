package page

import (
	"io"
	"time"
)

// WriteIndex writes the archive's page. The entries are package report's, and only templates/index.html reads them.
func WriteIndex[Entry any](w io.Writer, title string, entries []Entry) error {
	return parsed().ExecuteTemplate(w, "index.html", struct {
		Title   string
		Entries []Entry
	}{title, entries})
}

// formatDay writes an ISO date as the page does, or "" for anything else.
func formatDay(iso string) string {
	day, err := time.Parse(time.DateOnly, iso)
	if err != nil {
		return ""
	}
	return day.Format(dateLayout)
}
