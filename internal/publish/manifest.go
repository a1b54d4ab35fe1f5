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
	var paths, files []string
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if paths = append(paths, path); err == nil && !entry.IsDir() {
			files = append(files, path)
		}
		return err
	})
	if err != nil {
		return err
	}
	// Flushes that wait together share the disk's commits, but each takes a thread, whose stack `ulimit -d` counts.
	var flushes errgroup.Group
	flushes.SetLimit(6)
	flushes.Go(func() error { return writeManifest(dir, files) }) // it hashes while the disk works
	for _, path := range paths[1:] {                              // all but the folder itself
		flushes.Go(func() error { return flush(filepath.Join(dir, path)) })
	}
	return flushes.Wait()
}

// writeManifest flushes it too, and then the folder that lists it.
func writeManifest(dir string, files []string) (err error) {
	written, path := manifest{Files: map[string]string{}}, filepath.Join(dir, manifestName)
	for _, file := range files {
		if written.Files[file], err = hash(filepath.Join(dir, file)); err != nil {
			return err
		}
	}
	encoded, err := json.MarshalIndent(written, "", "  ")
	if err != nil {
		return err
	}
	if err := os.WriteFile(path, encoded, 0o666); err != nil {
		return err
	}
	return errors.Join(flush(path), flush(dir))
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
