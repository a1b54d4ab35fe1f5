package estimate

// MathsGardenTimed is Math Garden's own rule, "high speed, high stakes" (Klinkenberg, Straatemeier and van der Maas, 2011):
// the residual is the timed score less ExpectedTimedScore. It needs Settings.DeadlineSeconds, and suits only a deadline that
// students see. An attempt without a time counts by its outcome alone, which under that model estimates the same ratings.
func MathsGardenTimed() Model {
	return Model{Name: "maths-garden-timed", New: func(students, tasks int, settings Settings) Updater {
		updater := newElo(students, tasks, settings.MathsGardenTimed)
		updater.deadline = settings.DeadlineSeconds
		return updater
	}}
}

// timedScore is the share of the time that was left: won by a right answer, and lost by a wrong one.
func timedScore(solved uint8, seconds, deadline float64) float64 {
	return (2*float64(solved) - 1) * max(0, 1-seconds/deadline)
}

// ExpectedTimedScore is coth δ − 1/δ, the mean score from −1 to 1 of a student whose ability is δ above the task's difficulty.
func ExpectedTimedScore(lead float64) float64 {
	return expectedScore(lead, exp(clamp(-lead, maxLogit-1)))
}

// expectedScore is also given e^−δ.
func expectedScore(lead, against float64) float64 {
	const nearZero = 0.1 // where the two terms cancel, and their series is good to 10 digits
	if square := lead * lead; square < nearZero*nearZero {
		return lead * (1.0/3 - square*(1.0/45-square*(2.0/945)))
	}
	return (1+against*against)/(1-against*against) - 1/lead
}
