// Package estimate rates students and tasks from a log of attempts. It does no I/O and needs no cgo.
//
// All models share the Rasch curve: a student of ability θ solves a task of difficulty b with probability
// 1 / (1 + e^−(θ − b)). Students and tasks are dense indexes from 0, and an undefined figure is NaN.
//
//   - [NewResponses] checks and indexes a log's Arrow columns, once for all that follows.
//   - [Calibrate] fits the whole log at once, with standard errors and fit statistics.
//   - [Models] lists the online updaters. [Replay] runs one over a log and scores its forecasts, and [Forecasts] returns them.
//   - [Model.Resume] starts an updater from the ratings of a report.
//   - [FitLearning] fits each concept's learning curve, and counts its practice.
//   - [Standings] says how each student fares in each concept.
//   - [Tutor] tracks mastery and picks the next task. [Tutor.Replay] runs it over a log.
//
// Results depend on the arguments alone, not on the number of cores.
package estimate

// None stands for an absent index.
const None = -1
