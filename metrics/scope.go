package metrics

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/estimate"
	"example.com/pipeline/metrics/internal/contrast"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// rescale gives the calibration that a report on a term or a group shows. It is everyone's, without the abilities of the other
// groups' students, or of those whose responses all lie before the term.
func (f *figures) rescale(ctx context.Context, own estimator, shown *estimate.Calibration) (*estimate.Calibration, error) {
	if own.log.Scope.IsWhole() {
		return shown, nil
	}
	everyone, err := own.on(f.everyone)
	if err == nil && everyone.log != own.log {
		shown, err = everyone.calibrate(ctx)
	}
	if err != nil {
		return nil, err
	}
	masked := *shown
	masked.Ability, masked.AbilitySE = slices.Clone(shown.Ability), slices.Clone(shown.AbilitySE)
	for student, tries := range f.byStudent {
		if !wasAttempted(tries) || (tries.First.Attempts == 0 && own.settings.Models.CalibrateOn == estimate.FirstAttempts) {
			masked.Ability[student], masked.AbilitySE[student] = math.NaN(), math.NaN()
		}
	}
	return &masked, nil
}

// replayTutor follows students from their first attempts, by the times of the whole history, as the tutor did.
func (f *figures) replayTutor(ctx context.Context, own estimator) (*estimate.Mastery, error) {
	if len(f.log.Catalogue.Phases) == 0 {
		return &estimate.Mastery{}, nil
	}
	e, err := own.on(f.allTime.log)
	whole := f.times
	if err == nil && !f.log.Scope.IsWhole() {
		whole, err = newSource(f.log.Whole(), f.settings).measureTimes(ctx)
	}
	if err != nil {
		return nil, err
	}
	return e.replayTutor(ctx, whole.median)
}

// scopeColumns say what part of the history the report is about.
func (f *figures) scopeColumns() []table.Column {
	var ability contrast.Clusters
	for _, own := range f.calibration.Ability {
		if len(f.log.Scope.Groups) > 0 && !math.IsNaN(own) {
			ability.Add(1, own)
		}
	}
	return []table.Column{
		schema.PeriodFrom.With(one(*cmp.Or(f.log.Scope.From, new(arrow.Date32(table.Missing))))),
		schema.ChosenGroups.With(one(strings.Join(f.log.Scope.Groups, ", "))),
		schema.MeanAbility.With(one(ability.Mean())),
	}
}
