package ingest

import (
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"example.com/pipeline/history"
	"example.com/pipeline/ingest/internal/catalogue"
	"example.com/pipeline/ingest/internal/layout"
	"example.com/pipeline/ingest/internal/refusal"
	"example.com/pipeline/ingest/internal/source"
	"example.com/pipeline/ingest/internal/tabular"
	"example.com/pipeline/table"
)

func (r *reader) find(ctx context.Context) error {
	search := source.Search{Paths: r.request.Paths, Exclude: r.request.Exclude, Ignore: r.settings.IgnoreFiles, Scratch: r.scratch}
	files, err := source.Find(ctx, search)
	if err != nil {
		return err
	}
	byOrigin := map[string]*input{}
	for _, file := range files {
		byOrigin[file.Origin] = &input{File: file}
		r.inputs = append(r.inputs, byOrigin[file.Origin])
	}
	if r.settings.Catalogue == "" {
		return nil
	}
	files, err = source.Find(ctx, source.Search{Paths: []string{r.settings.Catalogue}, NameRoots: true, Scratch: r.scratch})
	for _, file := range files {
		if in := byOrigin[file.Origin]; in != nil {
			in.named = true
		} else {
			r.inputs = append(r.inputs, &input{File: file, named: true, onlyNamed: true})
		}
	}
	return err
}

// bundleTables are the tables that practice systems export beside the attempts.
var bundleTables = strings.Fields("events actions snapshots programsnapshots students users feedback ratings comments hints " +
	"tasksessionslabels blocks instructions toolboxes classrooms teachers")

// series is what the names of a file's weekly siblings have in common: attempts-2018-03-10 gives attempts.
func (in *input) series() string {
	if in.IsPart() {
		return "part"
	}
	return strings.Join(strings.FieldsFunc(layout.Key(in.Stem), unicode.IsDigit), "")
}

func (in *input) isBundleTable() bool {
	return !in.settings.isDescribed && slices.Contains(bundleTables, in.series())
}

func (in *input) setUnused(note string) { in.role, in.note = history.RoleUnused, note }

// classify takes each file for attempts, a catalogue or neither: first by its header, then by its neighbours.
func (r *reader) classify(ctx context.Context) (err error) {
	byEntries := map[string]*instructions{}
	for _, in := range r.inputs {
		entries := r.settings.entriesFor(in.Name)
		key := fmt.Sprintf("%q", table.Map(entries, func(entry FileEntry) string { return entry.Match }))
		if byEntries[key] == nil {
			if byEntries[key], err = r.settings.instruct(entries...); err != nil {
				return &Refusal{File: in.Name, Cause: "the [[files]] entries that match it disagree: " + err.Error(), Remedy: "Mend the settings."}
			}
		}
		in.settings = byEntries[key]
	}
	if err := r.each(ctx, r.inputs, r.classifyAlone); err != nil {
		return err
	}
	r.demoteLookalikes()
	r.refuseOddOnesOut()
	return nil
}

func (r *reader) classifyAlone(ctx context.Context, in *input) error {
	in.setUnused("neither attempts nor a catalogue")
	if in.Format == source.Unsupported {
		in.note = "a format that is not read"
		return nil
	}
	err := in.Refused
	if err == nil {
		err = r.open(ctx, in)
	}
	if err != nil {
		if in.table = nil; refusal.Is(err) && in.isBundleTable() {
			in.note, in.unopened = "another table of the bundle", err
			return nil
		}
		return err
	}
	in.classifyByHeader()
	return nil
}

// open finds a file's table, as its SQL reshapes it, and the roles of its columns.
func (r *reader) open(ctx context.Context, in *input) (err error) {
	options := tabular.Options{Encoding: in.settings.encoding, Familiar: in.settings.given.Familiar, Scratch: r.scratch, DB: r.db}
	if in.table, err = tabular.Open(ctx, in.File, options); err != nil {
		return err
	}
	// The layout samples later too, when the step that ctx belongs to is over.
	sample := func(column int) []string { return in.table.Sample(context.WithoutCancel(ctx), column) }
	match := func() {
		in.layout = layout.Match(in.table.Header, in.settings.given, sample)
		in.signature = in.layout.Header.Signature()
	}
	match()
	if (len(in.layout.Missing()) > 0 || in.layout.StudentIsID || in.settings.sql != "") && in.table.AddPartitions() {
		match()
	}
	in.table.BareQuotes = in.layout.NeverQuotes && in.table.Delimiter == '\t'
	if in.settings.sql == "" {
		return nil
	}
	if err := in.table.Reshape(ctx, in.settings.sql, r.zone); err != nil {
		in.layout = nil
		return err
	}
	match()
	return nil
}

func (in *input) classifyByHeader() {
	roles := in.layout
	_, outcomeGiven := in.settings.given[layout.Solved]
	switch {
	case roles.Header.IsEventLog() && !outcomeGiven && !in.settings.isDescribed:
		in.note = "events within attempts"
	case len(roles.Missing()) == 0 && !in.onlyNamed:
		in.role, in.note = history.RoleAttempts, ""
	case (in.named || !in.isBundleTable()) && in.takeForCatalogue():
	case in.isBundleTable() || in.onlyNamed:
		in.note = "another table of the bundle"
	}
}

// wantsToBeAttempts reports whether an unused table was described in the settings, or names students and tasks and is no
// table of tasks.
func (in *input) wantsToBeAttempts() bool {
	if in.layout == nil || in.layout.Header.IsEventLog() || in.isBundleTable() {
		return false
	}
	return in.settings.isDescribed ||
		(in.layout.Has(layout.Student) && !in.layout.StudentIsDoubtful() && in.layout.Has(layout.Task) && !catalogue.IsNamedForTasks(in.Stem))
}

func (in *input) takeForCatalogue() bool {
	if in.columns = catalogue.Recognise(in.layout, in.Stem, in.named); in.columns != nil {
		in.role, in.note = history.RoleCatalogue, ""
	}
	return in.columns != nil
}

// demoteLookalikes finds tables that pass for attempts but lie beside the real ones: an events.csv, or a catalogue whose
// `id` was taken for the student.
func (r *reader) demoteLookalikes() {
	isDoubtful := func(in *input) bool {
		return in.isBundleTable() || (in.layout.StudentIsDoubtful() && !in.settings.isDescribed)
	}
	attempts := r.having(history.RoleAttempts)
	folders, headers := map[string]bool{}, map[string]bool{}
	for _, in := range attempts {
		if !isDoubtful(in) {
			folders[in.Folder()], headers[in.signature] = true, true
		}
	}
	for _, in := range attempts {
		switch {
		case !isDoubtful(in) || len(folders) == 0 || headers[in.signature]:
		case in.layout.StudentIsDoubtful() && in.takeForCatalogue():
		case in.isBundleTable() && folders[in.Folder()]:
			in.setUnused("another table of the bundle")
		}
	}
}

// refuseOddOnesOut refuses an unused file that is named like the attempts, or looks like them with columns renamed, since that is a week
// about to go missing.
func (r *reader) refuseOddOnesOut() {
	series, twins := map[string]bool{}, map[string]bool{}
	headers := map[string]layout.Header{}
	for _, in := range r.having(history.RoleAttempts) {
		headers[in.signature] = in.layout.Header
		if in.table.Reshaped != nil {
			original := layout.NewHeader(in.table.Reshaped.Header)
			headers[original.Signature()] = original
		}
		series[in.series()], twins[path.Join(in.Folder(), in.Stem)] = true, true
	}
	for _, in := range r.having(history.RoleUnused) {
		isOtherSheet := in.IsSheet() && path.Base(in.Name) == in.Stem // Sheet2 is no sibling of Sheet1
		isNamedAlike := series[in.series()] && !twins[path.Join(in.Folder(), in.Stem)] && !isOtherSheet
		_, hasSameColumns := headers[in.signature]
		hasLikeColumns := in.layout != nil && len(in.layout.Missing()) > 0 && !in.isBundleTable() &&
			(hasSameColumns || slices.ContainsFunc(slices.Collect(maps.Values(headers)), in.layout.Header.Resembles))
		if (isNamedAlike || hasLikeColumns || in.wantsToBeAttempts()) && !in.onlyNamed {
			in.Refused = r.whyNotAttempts(in)
		}
	}
}
