package ingest

import (
	"context"
	"io"
	"slices"
	"sync"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/zeebo/xxh3"

	"example.com/pipeline/history"
	"example.com/pipeline/ingest/internal/catalogue"
	"example.com/pipeline/ingest/internal/value"
	"example.com/pipeline/table"
)

// readCatalogues parses each distinct catalogue once, since most weeks bring the same one.
func (r *reader) readCatalogues(ctx context.Context) error {
	inputs := r.having(history.RoleCatalogue)
	for _, in := range r.having(history.RoleAttempts) {
		if in.layout.HasCatalogue {
			in.columns = catalogue.InAttempts(in.layout)
			inputs = append(inputs, in)
		}
	}
	var parsed sync.Map
	return r.each(ctx, inputs, func(ctx context.Context, in *input) error {
		key, err := in.fingerprint()
		if err != nil {
			return err
		}
		if part, known := parsed.Load(key); known {
			in.part = part.(*catalogue.Part)
		} else if in.part, err = catalogue.Read(ctx, in.table, in.columns); err != nil {
			return err
		}
		parsed.Store(key, in.part)
		if rejected := in.part.Rejected; in.role == history.RoleCatalogue && r.settings.isTooMany(len(rejected), in.part.Rows) {
			return in.tooManyRejected(rejected[0], len(rejected), in.part.Rows, "If it is not the catalogue, leave it out with the setting ignore_files.")
		}
		return nil
	})
}

func (in *input) fingerprint() (xxh3.Uint128, error) {
	content, err := in.Open()
	if err != nil {
		return xxh3.Uint128{}, err
	}
	defer content.Close()
	hash := xxh3.New()
	_, err = io.Copy(hash, content)
	_, _ = hash.WriteString(string(in.columns.Kind) + in.columns.String()) // a hash takes all it is given
	return hash.Sum128(), err
}

// editions lists the exports' catalogues from the oldest, and last the one that the settings name.
func (r *reader) editions() []catalogue.Edition {
	zone, dated := value.NewZone(r.zone), r.isDated()
	var editions, named []catalogue.Edition
	for _, e := range r.exports {
		read := table.Filter(e.inputs, func(in *input) bool { return in.part != nil && in.Refused == nil })
		edition := catalogue.Edition{Parts: partsOf(read), Dated: dated && e.hasData}
		if edition.Dated {
			edition.LastDay = arrow.Date32(zone.Day(e.last))
		}
		editions = append(editions, edition)
		if slices.ContainsFunc(e.inputs, func(in *input) bool { return in.named }) {
			// This includes the tables of levels that lie beside a named table of tasks.
			withLevels := table.Filter(read, func(in *input) bool { return in.named || in.columns.Kind != catalogue.Tasks })
			named = append(named, catalogue.Edition{Parts: partsOf(withLevels)})
		}
	}
	return append(editions, named...)
}

func partsOf(inputs []*input) []*catalogue.Part {
	return table.Map(inputs, func(in *input) *catalogue.Part { return in.part })
}
