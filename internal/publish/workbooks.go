package publish

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const (
	// WorkbookName is that of a report's own workbook.
	WorkbookName = "report.xlsx"
	ledgerName   = ".pipeline-notes.json"
)

// workbookFile matches any workbook, and the report's saved in another format. It leaves out the files by which
// spreadsheets mark a workbook as open, such as ~$report.xlsx.
var workbookFile = regexp.MustCompile(`(?i)^([^.~].*\.xls[xm]|report.*\.(ods|xls|xlsb))$`)

// Workbooks lists those in every report as paths within the folder, the older first and latest's own last. It also gives
// that one's path, or "".
func (f *Folder) Workbooks() (paths []string, latest string, err error) {
	entries, err := os.ReadDir(f.path)
	var latestPaths []string
	target, _ := os.Readlink(f.Path(latestName)) // before the first report there is none
	for _, entry := range entries {
		report := entry.Name()
		if !entry.IsDir() || strings.HasPrefix(report, ".") || !exists(f.Path(report, manifestName)) {
			continue
		}
		list := &paths
		if report == filepath.Base(target) {
			list, latest = &latestPaths, filepath.Join(report, WorkbookName)
		}
		for _, name := range workbooksIn(f.Path(report)) {
			*list = append(*list, filepath.Join(report, name))
		}
	}
	return append(paths, latestPaths...), latest, err
}

// workbooksIn names a report's workbooks: report.edited-9.xlsx before report.edited-10.xlsx, and its own last.
func workbooksIn(report string) (names []string) {
	entries, _ := os.ReadDir(report) // what is not a folder, or is closed to this user, has none
	for _, entry := range entries {
		if name := entry.Name(); !entry.IsDir() && name != WorkbookName && workbookFile.MatchString(name) {
			names = append(names, name)
		}
	}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(len(a), len(b)) })
	if slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == WorkbookName }) {
		names = append(names, WorkbookName)
	}
	return names
}

// ReadLedger returns the folder's ledger of notes, or nil if it has none.
func (f *Folder) ReadLedger() ([]byte, error) {
	content, err := os.ReadFile(f.Path(ledgerName))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return content, err
}

// SetLedgerAside keeps a ledger that cannot be read under another name, which it returns.
func (f *Folder) SetLedgerAside() (string, error) {
	aside := freeName(f.Path(ledgerName))
	return aside, os.Rename(f.Path(ledgerName), aside)
}

// WriteLedger replaces the ledger in one step.
func (f *Folder) WriteLedger(content []byte) error {
	staged := filepath.Join(f.work, ledgerName)
	if err := errors.Join(os.WriteFile(staged, content, 0o666), flush(staged)); err != nil {
		return err
	}
	return os.Rename(staged, f.Path(ledgerName))
}

// watchWorkbooks notes how a report's workbooks are before they are carried over. Once the report is replaced and lies in old,
// the function that it returns carries over any that somebody saved in between.
func watchWorkbooks(report string) (carryLateSaves func(old string) error) {
	before := map[string]fs.FileInfo{}
	for _, name := range workbooksIn(report) {
		before[name], _ = os.Stat(filepath.Join(report, name))
	}
	return func(old string) (err error) {
		for _, name := range workbooksIn(old) {
			was, path := before[name], filepath.Join(old, name)
			if is, statErr := os.Stat(path); statErr == nil && (was == nil || !os.SameFile(was, is) || !was.ModTime().Equal(is.ModTime())) {
				err = errors.Join(err, linkOrCopy(path, freeName(filepath.Join(report, name))))
			}
		}
		return err
	}
}
