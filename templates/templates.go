// Package templates holds the HTML, CSS and JavaScript of the report and of the archive's index.
package templates

import "embed"

// Files are the pages and their shared parts at the top, and a template for each section of the report in sections/.
//
//go:embed *.html *.css *.js sections/*.html
var Files embed.FS
