package findings

import "math"

// A finding's test and its evidence are different figures: the test allows for who tried the task, and the evidence is what a
// reader can check. Each detector therefore says what its printed figures must show, and Detect drops a finding where they don't.

// claimLess notes that the evidence rests on one printed figure being less than another.
func (f *finding) claimLess(less, more float64) { f.refuted = f.refuted || !(less < more) }

// claimShift notes that the evidence rests on a printed figure lying to one side of the one that it is compared with.
func (f *finding) claimShift(figure, comparedWith, direction float64) {
	f.claimLess(0, (figure-comparedWith)*direction)
}

// points is a share as percent prints it.
func points(share float64) float64 { return math.RoundToEven(100 * share) }

// roundingPoints is how far rounding alone can move a comparison of two differences.
const roundingPoints = 2

// visibleRatio is the least ratio of two times that reads as a difference.
const visibleRatio = 1.1
