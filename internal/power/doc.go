// Package power holds the study of the findings: how many planted faults they report, how often they raise a false alarm,
// and what they say of real logs. It is all tests; with -full the study takes 20 logs for each figure.
package power
