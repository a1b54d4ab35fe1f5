package chart

// Ink is a colour, as the CSS class that sets it.
type Ink string

// The inks for data. Their colours follow Okabe and Ito's palette, which colour-blind readers can tell apart.
const (
	Blue   Ink = "blue"
	Orange Ink = "orange"
	Green  Ink = "green"
	Purple Ink = "purple"
	Sky    Ink = "sky"
	Dark   Ink = "dark"
	Grey   Ink = "grey"
	Pale   Ink = "pale"
)

const (
	gridLine  Ink = "rule"
	axisLine  Ink = "axis"
	axisTitle Ink = "unit"
	plainText Ink = ""
)

// Shades run from nothing to the most, for a map of counts.
var Shades = []Ink{"shade0", "shade1", "shade2", "shade3", "shade4", "shade5"}

// Series returns the ink for the i-th of several series.
func Series(i int) Ink {
	inks := [...]Ink{Blue, Orange, Green, Purple, Sky, Dark, Grey}
	return inks[i%len(inks)]
}

// RGBA lets an Ink travel through gonum/plot as a colour; the canvas reads only its name.
func (Ink) RGBA() (r, g, b, a uint32) { return 0, 0, 0, 0xffff }
