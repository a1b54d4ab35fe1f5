package chart

// NotedDots counts the dots that have a note and a place on the axes.
func (c Chart) NotedDots() (n int) {
	for _, layer := range c.Layers {
		dots, _ := layer.(Dots)
		for i := range dots.Notes {
			if c.X.shows(dots.X[i]) && c.Y.shows(dots.Y[i]) {
				n++
			}
		}
	}
	return n
}
