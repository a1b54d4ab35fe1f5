package run

import "runtime"

// cores is how many the process was given.
var cores = runtime.GOMAXPROCS(0)

// spareProcessors gives Go's scheduler some that stay idle, until restore is called. With none idle, it takes the processor from
// a reader at each call of DuckDB and wakes a thread that finds nothing to do, which costs up to a tenth of the reading time.
func spareProcessors() (restore func()) {
	const spare = 2
	runtime.GOMAXPROCS(cores + spare)
	return func() { runtime.GOMAXPROCS(cores) }
}
