package publish

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// carryOver puts into the staged report whatever readers added to the old one or edited in it. It reports whether the old
// one must stay, for something of another user's that this one may not read or remove.
func carryOver(old, staged string) (mustStay bool, err error) {
	written, err := readManifest(old)
	if info, statErr := os.Lstat(old); err != nil || statErr != nil || !info.IsDir() {
		return false, notOurs(old)
	}
	err = fs.WalkDir(os.DirFS(old), ".", func(path string, entry fs.DirEntry, err error) error {
		from, to := filepath.Join(old, path), filepath.Join(staged, path)
		switch sum, ours := written.Files[path]; {
		case err != nil || path == manifestName:
		case entry.IsDir():
			mustStay = mustStay || !canEmpty(from)
			err = copyFolderMode(entry, to)
		case ours && entry.Type().IsRegular() && hasHash(from, sum):
		default:
			err = linkOrCopy(from, freeName(to))
		}
		if errors.Is(err, fs.ErrPermission) {
			mustStay, err = true, nil
		}
		return err
	})
	return mustStay, err
}

func hasHash(path, sum string) bool {
	now, err := hash(path)
	return err == nil && now == sum
}

// canEmpty reports whether this user owns a folder, and so can open it up, or may write in it.
func canEmpty(folder string) bool {
	var status unix.Stat_t
	return (unix.Stat(folder, &status) == nil && int(status.Uid) == os.Geteuid()) || unix.Access(folder, unix.W_OK|unix.X_OK) == nil
}

// linkOrCopy copies where the system allows no link, as Linux does not to another user's file.
func linkOrCopy(from, to string) error {
	if os.Link(from, to) == nil {
		return nil
	}
	if target, err := os.Readlink(from); err == nil {
		return os.Symlink(target, to)
	}
	info, err := os.Stat(from)
	if err != nil || !info.Mode().IsRegular() {
		return cmp.Or(err, fs.ErrPermission)
	}
	original, err := os.Open(from)
	if err != nil {
		return err
	}
	defer original.Close()
	copied, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	mode := info.Mode().Perm()
	if copied.Chown(-1, int(info.Sys().(*syscall.Stat_t).Gid)) != nil {
		mode &= 0o707 | mode<<3&0o070 // another group gets no more than everyone had
	}
	_, err = io.Copy(copied, original)
	return errors.Join(err, copied.Chmod(mode), copied.Close(), os.Chtimes(to, info.ModTime(), info.ModTime()), flush(to))
}

// copyFolderMode makes a folder no more open than the one it replaces.
func copyFolderMode(old fs.DirEntry, path string) error {
	info, err := old.Info()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(path, 0o700); err != nil {
		return err
	}
	return os.Chmod(path, info.Mode()|0o700)
}

// freeName turns report.xlsx into report.edited-1.xlsx, where the name is taken.
func freeName(path string) string {
	extension := filepath.Ext(path)
	free := path
	for n := 1; exists(free); n++ {
		free = fmt.Sprintf("%s.edited-%d%s", strings.TrimSuffix(path, extension), n, extension)
	}
	return free
}
