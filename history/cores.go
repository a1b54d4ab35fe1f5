package history

import (
	"runtime"
	"sync"
)

// cutByCores divides so many attempts into a stretch for each core, up to a few, since each keeps a count for every student.
func cutByCores(attempts int) (stretches []run) {
	const most = 4
	count := min(runtime.GOMAXPROCS(0), most)
	for i := range count {
		stretches = append(stretches, run{int32(attempts * i / count), int32(attempts * (i + 1) / count)})
	}
	return stretches
}

// sideBySide works on all stretches at once. The first stays on the caller's goroutine.
func sideBySide(stretches []run, work func(i int, stretch run)) {
	var others sync.WaitGroup
	defer others.Wait()
	for i := 1; i < len(stretches); i++ {
		others.Go(func() { work(i, stretches[i]) })
	}
	work(0, stretches[0])
}
