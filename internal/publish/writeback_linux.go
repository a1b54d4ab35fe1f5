package publish

import (
	"os"

	"golang.org/x/sys/unix"
)

// StartFlush has the disk begin on a finished file, so that publishing has less to wait for.
func StartFlush(file *os.File) {
	_ = unix.SyncFileRange(int(file.Fd()), 0, 0, unix.SYNC_FILE_RANGE_WRITE) // the real flush reports any error
}
