package publish

import (
	"os"

	"golang.org/x/sys/unix"
)

// exchange swaps two folders in one step.
func exchange(a, b string) error {
	return os.NewSyscallError("replacing "+b, unix.RenamexNp(a, b, unix.RENAME_SWAP))
}
