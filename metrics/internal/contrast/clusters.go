package contrast

// Clusters sums values that come in clusters, such as a student's or a day's, each with a size and a sum.
type Clusters struct{ Size, sum, sizeSquares, sumSquares, products float64 }

// Add counts a cluster.
func (c *Clusters) Add(size, sum float64) {
	c.Size += size
	c.sum += sum
	c.sizeSquares += size * size
	c.sumSquares += sum * sum
	c.products += size * sum
}

// Mean is that of the values.
func (c *Clusters) Mean() float64 { return c.sum / c.Size }

// Concentration is 1 if all came in one cluster, and 1/n if evenly in n.
func (c *Clusters) Concentration() float64 { return c.sizeSquares / (c.Size * c.Size) }

// Freedom is one less than the effective number of clusters, which is near 1 where one of them dominates.
func (c *Clusters) Freedom() float64 { return c.Size*c.Size/c.sizeSquares - 1 }

// Squares sums those of the clusters' departures from the mean, corrected for estimating that mean.
func (c *Clusters) Squares() float64 {
	mean := c.Mean()
	return (c.sumSquares - 2*mean*c.products + mean*mean*c.sizeSquares) / (1 - c.Concentration())
}

// Variance is the cluster-robust variance of the mean, and no less than that of independent trials at the given ratio.
func (c *Clusters) Variance(ratio float64) float64 {
	return max(c.Squares()/(c.Size*c.Size), ratio*(1-ratio)/c.Size)
}
