package page

import (
	"net/url"
	"strconv"

	"github.com/zeebo/xxh3"
)

// anchor is the place on the page of the task, level or concept with an id. It depends on nothing else, so a link that was
// saved from one report opens the same thing in the next. templates/tables.js reads the id back.
func anchor(noun, id string) string {
	const longest = 48
	escaped := url.QueryEscape(id)
	if len(escaped) > longest { // every dot would repeat it
		escaped = "=" + strconv.FormatUint(xxh3.HashString(id), 36)
	}
	return noun + "-" + escaped
}
