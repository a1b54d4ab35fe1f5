package ingest

import (
	"context"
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
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, in.Stem)
}

func (in *input) isBundleTable() bool { return slices.Contains(bundleTables, in.series()) }

func (in *input) setUnused(note string) { in.role, in.note = history.RoleUnused, note }

// classify takes each file for attempts, a catalogue or neither: first by its header, then by its neighbours.
func (r *reader) classify(ctx context.Context) error {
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
		options := tabular.Options{Encoding: r.settings.encoding, Familiar: r.settings.given.Familiar, Scratch: r.scratch, DB: r.db}
		in.table, err = tabular.Open(ctx, in.File, options)
	}
	if err != nil {
		if in.table = nil; refusal.Is(err) && in.isBundleTable() {
			in.note, in.unopened = "another table of the bundle", err
			return nil
		}
		return err
	}
	sample := func(column int) []string {
		cells, _ := in.table.Sample(ctx, column) // reading the file meets the same error
		return cells
	}
	in.layout = layout.Match(in.table.Header, r.settings.given, sample)
	if (len(in.layout.Missing()) > 0 || in.layout.StudentIsID) && in.table.AddPartitions() {
		in.layout = layout.Match(in.table.Header, r.settings.given, sample)
	}
	in.table.BareQuotes = in.layout.NeverQuotes && in.table.Delimiter == '\t'
	return r.classifyByHeader(in)
}

func (r *reader) classifyByHeader(in *input) error {
	roles := in.layout
	_, outcomeGiven := r.settings.given[layout.Solved]
	switch {
	case roles.Header.IsEventLog() && !outcomeGiven:
		in.note = "events within attempts"
	case len(roles.Missing()) == 0 && !in.onlyNamed:
		in.role, in.note = history.RoleAttempts, ""
	case (in.named || !in.isBundleTable()) && in.takeForCatalogue():
	case in.isBundleTable() || in.onlyNamed:
		in.note = "another table of the bundle"
	case roles.Has(layout.Student) && !roles.StudentIsID && roles.Has(layout.Task):
		return in.lacksRoles()
	}
	return nil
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
	isDoubtful := func(in *input) bool { return in.isBundleTable() || in.layout.StudentIsID }
	attempts := r.having(history.RoleAttempts)
	folders, headers := map[string]bool{}, map[string]bool{}
	for _, in := range attempts {
		if !isDoubtful(in) {
			folders[in.Folder()], headers[in.layout.Header.Signature()] = true, true
		}
	}
	for _, in := range attempts {
		switch {
		case !isDoubtful(in) || len(folders) == 0 || headers[in.layout.Header.Signature()]:
		case in.layout.StudentIsID && in.takeForCatalogue():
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
		headers[in.layout.Header.Signature()] = in.layout.Header
		series[in.series()], twins[path.Join(in.Folder(), in.Stem)] = true, true
	}
	for _, in := range r.having(history.RoleUnused) {
		isOtherSheet := in.IsSheet() && path.Base(in.Name) == in.Stem // Sheet2 is no sibling of Sheet1
		isNamedAlike := series[in.series()] && !twins[path.Join(in.Folder(), in.Stem)] && !isOtherSheet
		hasLikeColumns := in.layout != nil && len(in.layout.Missing()) > 0 && !in.isBundleTable() &&
			slices.ContainsFunc(slices.Collect(maps.Values(headers)), in.layout.Header.Resembles)
		if (isNamedAlike || hasLikeColumns) && !in.onlyNamed {
			in.Refused = in.whyNotAttempts()
		}
	}
}
