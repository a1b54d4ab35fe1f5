package estimate

import (
	"example.com/pipeline/history"
)

// The flags of Attempts.Tries, which are the history's own.
const (
	FirstTry      = history.FirstTry
	SolvedBefore  = history.SolvedBefore
	LastTrySolved = history.LastTrySolved
)

// oneIfFirst is 1 for a first try, and 0 for a retry.
func oneIfFirst(r history.Response) int { return int(r.Tries() & FirstTry) }

// firstTriesOf returns records without their retries. It copies them only if there are any.
func firstTriesOf(r history.Records) history.Records {
	n := 0
	for _, response := range r.Responses {
		n += oneIfFirst(response)
	}
	if n == len(r.Responses) {
		return r
	}
	// Retries fall unpredictably, so they are overwritten rather than branched on, and the last needs a spare place.
	responses, bounds := make([]history.Response, n+1), make([]int32, len(r.From)+1)
	n = 0
	for student := range r.From {
		for _, response := range r.Of(student) {
			responses[n] = response
			n += oneIfFirst(response)
		}
		bounds[student+1] = int32(n)
	}
	return history.Records{Responses: responses[:n], From: bounds[:len(r.From)], To: bounds[1:]}
}

// everyNth copies the records of a sample of the students.
func everyNth(r history.Records, n int) (sample history.Records) {
	for student := 0; student < len(r.From); student += n {
		sample.From = append(sample.From, int32(len(sample.Responses)))
		sample.Responses = append(sample.Responses, r.Of(student)...)
		sample.To = append(sample.To, int32(len(sample.Responses)))
	}
	return sample
}
