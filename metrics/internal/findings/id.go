package findings

import (
	"fmt"
	"strings"

	"github.com/zeebo/xxh3"

	"example.com/pipeline/table/schema"
)

// id is like slow-3f09c2a17b5e. Users' notes hang on it, so it must never change: it is made of the exports' own ids and
// labels, and a task's does not depend on its name or its level.
func (r row) id() string {
	switch {
	case r.about != schema.AboutTask:
		return string(r.kind) + "-" + subjectHash(r.about, r.level.Label, r.phase.Label, r.name)
	case r.name != "": // the task as one group meets it
		return string(r.kind) + "-" + taskHash(r.task.ID) + "-" + subjectHash(schema.AboutGroup, r.name)
	}
	return string(r.kind) + "-" + taskHash(r.task.ID)
}

// taskHash is a part of the id of every finding on a task, so that a note leads to the task when its finding has gone.
func taskHash(id string) string { return subjectHash(schema.AboutTask, id, "") }

func subjectHash(about schema.FindingAbout, parts ...string) string {
	const bits = 48
	return fmt.Sprintf("%012x", xxh3.HashString(string(about)+"\x00"+strings.Join(parts, "\x00"))>>(64-bits))
}
