// Package requirements measures a log against the behaviour that is expected of an adaptive practice system.
package requirements

type requirement struct{ name string }

var all []requirement
