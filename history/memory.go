package history

import (
	"unsafe"

	"github.com/apache/arrow-go/v18/arrow"
)

// Allocate returns so many zero bytes for a column, which need not lie in memory.
type Allocate func(size int) ([]byte, error)

// MakeColumn gives an empty column with room for so many values. Without allocate it is on Go's heap.
func MakeColumn[T arrow.FixedWidthType](allocate Allocate, capacity int) ([]T, error) {
	if allocate == nil || capacity == 0 {
		return make([]T, 0, capacity), nil
	}
	var value T
	memory, err := allocate(capacity * int(unsafe.Sizeof(value)))
	return arrow.GetData[T](memory)[:0], err
}
