package estimate

import "context"

func (f *fit) inflation(context.Context) []float64 { return filled(f.log.tasks, 1.0) }
