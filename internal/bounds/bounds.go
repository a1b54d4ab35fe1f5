// Package bounds checks that a setting or a flag is in its range.
package bounds

import "fmt"

// Check names a value that lies outside low to high, as NaN does.
func Check[T int | float64](name string, value, low, high T) error {
	if value >= low && value <= high {
		return nil
	}
	return fmt.Errorf("%s is %v; it must be from %v to %v", name, value, low, high)
}
