package ingest

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/pipeline/history"
	"example.com/pipeline/ingest/internal/answers"
	"example.com/pipeline/ingest/internal/catalogue"
	"example.com/pipeline/ingest/internal/decode"
	"example.com/pipeline/ingest/internal/layout"
	"example.com/pipeline/ingest/internal/merge"
	"example.com/pipeline/ingest/internal/refusal"
	"example.com/pipeline/ingest/internal/source"
	"example.com/pipeline/ingest/internal/tabular"
	"example.com/pipeline/ingest/internal/value"
	"example.com/pipeline/internal/duck"
	"example.com/pipeline/table"
)

// input is a file, and all that is learnt of it.
type input struct {
	*source.File
	// named is whether the catalogue setting names it, and onlyNamed whether it is under no PATH.
	named, onlyNamed bool

	// shownName stands for it in the report.
	shownName string
	settings  *instructions

	role history.FileRole
	// note says why it is unused.
	note   string
	table  *tabular.Table
	layout *layout.Layout
	// signature is the same for files with the same columns.
	signature string
	columns   *catalogue.Columns
	// unopened is why an unused file has no table.
	unopened error

	assumed decode.Assumptions
	decoded *decode.Decoded
	// repeatedIn is the file that has the attempts which decoded only counts.
	repeatedIn *input
	part       *catalogue.Part
	export     *export
	source     merge.Source
	tally      merge.Tally
	mayBeCut   bool
}

// reader takes the files through the steps of one reading.
type reader struct {
	request  Request
	settings Settings
	// zone is that of the report's days.
	zone *time.Location
	db   *duck.DB
	// persists is whether to go on past a refused file.
	persists bool

	scratch *source.Scratch
	// close frees what the tables are read through. As a method it would keep all ids in memory for as long as the Exports.
	close func() error
	// removing is the removal of the parsed rows' file. Its gigabytes take seconds, which only close need wait for.
	removing *sync.WaitGroup
	shared   decode.Shared
	inputs   []*input
	exports  []*export // oldest first
	// mergedAs is the exports, with those taken apart whose files repeat each other. Their catalogues stay whole.
	mergedAs []*export
	merged   *merge.History
}

// heldRows is how many bytes of rows stay in memory before the rest go to the scratch folder.
const heldRows = 384 << 20

func newReader(request Request) (*reader, error) {
	if request.Cores <= 0 {
		request.Cores = runtime.GOMAXPROCS(0)
	}
	settings := request.Settings
	if err := settings.Validate(); err != nil {
		return nil, err
	}
	zone, err := value.LoadZone(settings.TimeZone)
	if err != nil {
		return nil, err
	}
	scratch, err := source.NewScratch(request.Scratch)
	if err != nil {
		return nil, err
	}
	db, err := duck.Open(duck.Options{Scratch: scratch.Dir(), Memory: duck.Share(request.Memory)})
	if err != nil {
		return nil, errors.Join(err, scratch.Remove())
	}
	budget := int64(heldRows)
	if request.Memory > 0 {
		budget = min(budget, request.Memory/8)
	}
	dictionaries := map[history.Attribute]*decode.IDs{}
	for _, attribute := range history.Attributes {
		if attribute.Kind != history.Count && attribute.Kind != history.FreeText {
			dictionaries[attribute.Role] = decode.NewIDs(nil)
		}
	}
	removing := &sync.WaitGroup{}
	free := func() error {
		removing.Wait()
		return errors.Join(db.Close(), scratch.Remove())
	}
	return &reader{request: request, settings: settings, zone: zone, db: db, scratch: scratch, close: free, removing: removing, shared: decode.Shared{
		Store: merge.NewStore(budget, scratch.Create), Dictionaries: dictionaries, Answers: answers.NewDictionary(answers.Budget, scratch.Create),
		Students: decode.NewIDs(plain(settings.ExcludeStudents)), Tasks: decode.NewIDs(plain(settings.ExcludeTasks)),
	}}, nil
}

func (r *reader) read(ctx context.Context) (*history.Log, error) {
	defer r.release()
	steps := []func(context.Context) error{
		r.find, r.classify, r.checkLayouts, r.checkHeaders,
		r.decode, r.settleConventions, r.rejectStrays, r.holdBack, r.checkOutcomes, r.checkRows, r.checkTimeUnits,
		r.readCatalogues, r.merge, r.unabridge, r.compare,
	}
	for _, step := range steps {
		// Rows that could not be read back may have misled the step.
		if err := step(ctx); err != nil || r.shared.Store.Err() != nil {
			return nil, cmp.Or(r.shared.Store.Err(), err)
		}
		if err := r.firstRefusal(); err != nil && !r.persists {
			return nil, err
		}
	}
	return r.assemble()
}

func (r *reader) release() {
	for _, in := range r.inputs {
		r.dropRows(in)
	}
	r.removing.Go(r.shared.Store.Close)
	r.shared.Answers.Close()
}

func (r *reader) dropRows(in *input) {
	if in.decoded != nil {
		r.shared.Store.Drop(in.decoded.Blocks)
	}
}

func (r *reader) firstRefusal() error {
	for _, in := range r.inputs {
		if in.Refused != nil && in.role != "" {
			return in.Refused
		}
	}
	return nil
}

// having lists the files of a role that are not refused.
func (r *reader) having(role history.FileRole) []*input {
	return table.Filter(r.inputs, func(in *input) bool { return in.role == role && in.Refused == nil })
}

// mostWorkers bounds the memory of the files, or the parts of one, that are in hand.
const mostWorkers = 4

func (r *reader) workers() int { return min(r.request.Cores, mostWorkers) }

// each works through files side by side and in order, so that the first refusal is the same on any machine.
// A refusal is noted on its file.
func (r *reader) each(ctx context.Context, inputs []*input, work func(context.Context, *input) error) error {
	var refused atomic.Bool
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(r.workers())
	for i := 0; i < len(inputs) && running.Err() == nil && (r.persists || !refused.Load()); i++ {
		group.Go(func() error {
			err := work(running, inputs[i])
			if err != nil && !refusal.Is(err) {
				return err
			}
			if inputs[i].Refused = err; err != nil {
				refused.Store(true)
			}
			return nil
		})
	}
	return cmp.Or(group.Wait(), ctx.Err())
}
