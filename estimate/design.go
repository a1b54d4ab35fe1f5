package estimate

import (
	"cmp"
	"slices"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/prefetch"
)

// design is who answered what, as far as the fit needs it.
type design struct {
	responses, failures []int32 // by task
	// attempted lists the tasks with responses in ascending order. linkOrder has them set by set, and within a set as the
	// students' records first meet them, so that tasks taken together lie together.
	attempted, linkOrder []int32
	taskSet              []int32 // by task
	sets                 int

	places    []place
	taskKnots []knotWeights // by task: its responses, shared among the knots by their places
}

func (f *fit) findDesign() design {
	tasks := f.log.tasks
	d := design{responses: make([]int32, tasks), failures: make([]int32, tasks), taskSet: filled[int32](tasks, None)}
	longest := 0
	for i := range f.shards {
		longest = max(longest, len(f.shards[i].terms))
	}
	d.places, d.taskKnots = newPlaces(longest), make([]knotWeights, tasks)
	links := newForest(tasks)
	ahead := prefetch.NewWalk(f.records).ByTask(d.taskKnots)
	for student := range f.log.students {
		ahead.At(student)
		if record := f.records.Of(student); len(record) > 0 {
			d.count(record, links)
		}
	}
	for task, responses := range d.responses {
		if responses > 0 {
			d.attempted = append(d.attempted, int32(task))
		}
	}
	d.numberSets(links)
	return d
}

func (d *design) count(record []history.Response, links forest) {
	root := links.root(record[0].Task())
	for k, response := range record {
		task, place, failed := response.Task(), &d.places[k], 1-int32(response.Solved())
		if d.responses[task] == 0 {
			d.linkOrder = append(d.linkOrder, task)
		}
		d.responses[task]++
		d.failures[task] += failed
		place.responses++
		place.failures += float64(failed)
		place.addTo(&d.taskKnots[task], 1)
		if links[task] != root {
			root = links.join(root, task)
		}
	}
}

func (d *design) numberSets(links forest) {
	var roots []int32
	size := make([]int, len(links))
	for _, task := range d.attempted {
		size[links.root(task)]++
		if links.root(task) == task {
			roots = append(roots, task)
		}
	}
	slices.SortFunc(roots, func(a, b int32) int { return cmp.Or(size[b]-size[a], cmp.Compare(a, b)) })
	for set, root := range roots {
		d.taskSet[root] = int32(set)
	}
	for _, task := range d.attempted {
		d.taskSet[task] = d.taskSet[links.root(task)]
	}
	d.sets = len(roots)
	slices.SortStableFunc(d.linkOrder, func(a, b int32) int { return cmp.Compare(d.taskSet[a], d.taskSet[b]) })
}

// forest is a union-find structure: each task's parent. A set's root is its lowest task.
type forest []int32

func newForest(tasks int) forest {
	parents := make(forest, tasks)
	for task := range parents {
		parents[task] = int32(task)
	}
	return parents
}

func (f forest) root(task int32) int32 {
	for f[task] != task {
		f[task] = f[f[task]]
		task = f[task]
	}
	return task
}

// join merges a task's set with that of a root, and returns the root of both.
func (f forest) join(root, task int32) int32 {
	other := f.root(task)
	lowest := min(root, other)
	f[root], f[other], f[task] = lowest, lowest, lowest
	return lowest
}
