package publish

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/zeebo/xxh3"
	"golang.org/x/sync/errgroup"
)

// manifestName marks a folder as the program's own, so that it is never read as input. In a report it lists the files as
// they were written, which tells them from what readers add or edit.
const manifestName = ".pipeline"

type manifest struct {
	// Files maps each path in the report to the XXH3 hash of its content.
	Files map[string]string `json:"files"`
}

// seal writes a staged report's manifest and flushes the report to disk.
func seal(dir string) error {
	written, paths := manifest{Files: map[string]string{}}, []string{manifestName}
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if paths = append(paths, path); err == nil && !entry.IsDir() {
			written.Files[path], err = hash(filepath.Join(dir, path))
		}
		return err
	})
	if err != nil {
		return err
	}
	encoded, err := json.MarshalIndent(written, "", "  ")
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(dir, manifestName), encoded, 0o666); err != nil {
		return err
	}
	// Flushes that wait together share the disk's commits.
	var flushes errgroup.Group
	flushes.SetLimit(32)
	for _, path := range paths {
		flushes.Go(func() error { return flush(filepath.Join(dir, path)) })
	}
	return flushes.Wait()
}

func readManifest(dir string) (m manifest, err error) {
	encoded, err := os.ReadFile(filepath.Join(dir, manifestName))
	if err != nil {
		return m, err
	}
	err = json.Unmarshal(encoded, &m)
	return m, err
}

func hash(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	hasher := xxh3.New()
	_, err = io.Copy(hasher, file)
	return fmt.Sprintf("%016x", hasher.Sum64()), errors.Join(err, file.Close())
}

// carryOver links into the staged report whatever readers added to the old one or edited in it.
func carryOver(old, staged string) error {
	written, err := readManifest(old)
	if info, statErr := os.Lstat(old); err != nil || statErr != nil || !info.IsDir() {
		return notOurs(old)
	}
	return fs.WalkDir(os.DirFS(old), ".", func(path string, entry fs.DirEntry, err error) error {
		from, to := filepath.Join(old, path), filepath.Join(staged, path)
		if err != nil || path == manifestName {
			return err
		}
		if entry.IsDir() {
			return copyFolderMode(entry, to)
		}
		if sum, ours := written.Files[path]; ours && entry.Type().IsRegular() {
			if now, err := hash(from); err != nil || now == sum {
				return err
			}
		}
		if err := os.Link(from, freeName(to)); err != nil {
			return fmt.Errorf("%s was added or edited by hand and cannot be carried into the new report; move it elsewhere: %w", from, err)
		}
		return nil
	})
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
