package publish

import "os"

// StartFlush does nothing, since macOS has no flush that returns at once.
func StartFlush(*os.File) {}
