package publish

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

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
	var files, folders []string
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			folders = append(folders, path)
		} else {
			files = append(files, path)
		}
		return err
	})
	if err != nil {
		return err
	}
	// The files are hashed while the disk works.
	var flushing errgroup.Group
	flushing.Go(func() error { return flushAll(dir, files) })
	if err = writeManifest(dir, files); err == nil {
		err = flushAll(dir, append(folders, manifestName))
	}
	return errors.Join(err, flushing.Wait())
}

func writeManifest(dir string, files []string) (err error) {
	written := manifest{Files: map[string]string{}}
	for _, path := range files {
		if written.Files[path], err = hash(filepath.Join(dir, path)); err != nil {
			return err
		}
	}
	encoded, err := json.MarshalIndent(written, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, manifestName), encoded, 0o666)
}

func flushAll(dir string, paths []string) error {
	// Flushes that wait together share the disk's commits, but each takes a thread, whose stack `ulimit -d` counts.
	var flushes errgroup.Group
	flushes.SetLimit(6)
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
