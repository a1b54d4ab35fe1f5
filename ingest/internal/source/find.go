package source

import (
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/pipeline/ingest/internal/refusal"
	"example.com/pipeline/ingest/internal/value"
)

// Search says where to look.
type Search struct {
	Paths []string
	// Exclude lists folders that are never entered; Ignore, patterns of names to pass over.
	Exclude, Ignore []string
	// NameRoots starts the names with the folder searched, even when there is only one.
	NameRoots bool
	Scratch   *Scratch
}

// Find lists the tables under the paths in the order of their paths, each once. One that cannot be opened is listed too,
// with the reason.
func Find(ctx context.Context, search Search) ([]*File, error) {
	f := &finder{ctx: ctx, Search: search, visited: map[string]bool{}}
	for _, folder := range search.Exclude {
		if resolved, err := resolve(folder); err == nil && folder != "" {
			f.visited[resolved] = true
		}
	}
	roots := make([]string, len(search.Paths))
	for i, given := range search.Paths {
		var err error
		if roots[i], err = resolve(given); err != nil {
			return nil, (&File{Name: given}).unreadable(err)
		}
	}
	slices.SortFunc(roots, value.CompareNatural)
	roots = slices.Compact(roots)
	for i, name := range rootNames(roots) {
		if err := f.visitRoot(roots[i], name, len(roots) == 1 && !search.NameRoots); err != nil {
			return nil, err
		}
	}
	if err := f.followLinks(); err != nil {
		return nil, err
	}
	slices.SortStableFunc(f.files, func(a, b *File) int { return value.CompareNatural(a.Origin, b.Origin) })
	return f.files, nil
}

func resolve(name string) (string, error) {
	absolute, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

type finder struct {
	Search
	ctx     context.Context
	visited map[string]bool // by resolved path, which ends loops of links
	links   []*File
	files   []*File
}

func (f *finder) visitRoot(root, name string, only bool) error {
	info, err := os.Stat(root)
	file := &File{Name: name, Origin: root, Path: root}
	switch {
	case err != nil:
		return file.unreadable(err)
	case !info.IsDir() && !info.Mode().IsRegular():
		return file.Refuse(0, "is not a file or a folder", "Save the export to a file first.")
	case info.IsDir() && only:
		file.Name = ""
	case !only && Matches(f.Ignore, name), !only && !info.IsDir() && (isLitter(path.Base(root)) || isDocument(path.Base(root))):
		return nil
	}
	return f.visit(file, info)
}

func (f *finder) visit(file *File, info fs.FileInfo) error {
	if err := f.ctx.Err(); err != nil || f.visited[file.Path] {
		return err
	}
	f.visited[file.Path] = true
	if info.IsDir() {
		return f.visitFolder(file)
	}
	file.Size = info.Size()
	return f.add(file, 0)
}

func (f *finder) visitFolder(folder *File) error {
	entries, err := os.ReadDir(folder.Path)
	if err != nil {
		folder.Name = path.Clean(folder.Name)
		return f.keep(folder, folder.unreadable(err))
	}
	if slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == marker }) {
		return nil
	}
	for _, entry := range entries {
		file := folder.child(entry.Name())
		file.Path = filepath.Join(folder.Path, entry.Name())
		switch {
		case isLitter(entry.Name()) || Matches(f.Ignore, file.Name):
		case entry.Type()&fs.ModeSymlink != 0:
			f.links = append(f.links, file)
		default:
			if err := f.visitEntry(file); err != nil {
				return err
			}
		}
	}
	return nil
}

func (f *File) child(name string) *File {
	return &File{Name: path.Join(f.Name, strings.ToValidUTF8(name, "\uFFFD")), Origin: path.Join(f.Origin, name)}
}

func (f *finder) visitEntry(file *File) error {
	info, err := os.Stat(file.Path)
	wanted := mayHoldData(path.Base(file.Name))
	switch {
	case err != nil && wanted:
		return f.keep(file, file.unreadable(err))
	case err == nil && (info.IsDir() || (wanted && info.Mode().IsRegular())):
		return f.visit(file, info)
	}
	return nil
}

// followLinks comes last, so that an export is known by its own name rather than as "latest".
func (f *finder) followLinks() error {
	for i := 0; i < len(f.links); i++ {
		link := f.links[i]
		target, err := filepath.EvalSymlinks(link.Path)
		if err == nil {
			link.Path = target
			err = f.visitEntry(link)
		} else if err = nil; mayLeadToData(link.Path) {
			err = f.keep(link, link.Refuse(0, "is a link to a file or folder that is not there",
				"Mount or restore what it points to, remove the link, or leave it out with the setting ignore_files."))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// mayLeadToData judges a broken link by its name. An output folder's `latest` breaks when its report is deleted.
func mayLeadToData(link string) bool {
	_, noLock := os.Lstat(filepath.Join(filepath.Dir(link), outputLock))
	return !isDocument(filepath.Base(link)) && (filepath.Base(link) != "latest" || noLock != nil)
}

// keep lists a file with its refusal, if any. Other errors end the search.
func (f *finder) keep(file *File, err error) error {
	if err != nil && !refusal.Is(err) {
		return err
	}
	if file.Stem == "" {
		file.Stem = stem(file.Name)
	}
	file.Refused = err
	f.files = append(f.files, file)
	return nil
}
