package run

import (
	"context"
	"fmt"

	"example.com/pipeline/internal/config"
	"example.com/pipeline/internal/notify"
)

// TellSuccess runs on_success with the digest. The report stays published if the command fails.
func (r Report) TellSuccess(ctx context.Context, published Published, observer Observer) {
	message := published.Digest + "\nReport: " + published.Page + "\n"
	r.tell(ctx, "on_success", notify.Command{Shell: r.Settings.OnSuccess, Message: message, Env: []string{"PIPELINE_REPORT=" + published.Page}}, observer)
}

// TellFailure runs on_failure with the error, also after a signal.
func (r Report) TellFailure(ctx context.Context, failure *Failure, observer Observer) {
	message := fmt.Sprintf("%s: no report was published\n\n%s\n", r.Settings.Title, failure.Message)
	code := fmt.Sprintf("PIPELINE_EXIT_CODE=%d", failure.Code)
	r.tell(context.WithoutCancel(ctx), "on_failure", notify.Command{Shell: r.Settings.OnFailure, Message: message, Env: []string{code}}, observer)
}

func (r Report) tell(ctx context.Context, setting string, command notify.Command, observer Observer) {
	if !r.isWeekly() {
		return
	}
	// The limit may be the very mistake that on_failure is to report.
	if command.Limit = seconds(r.Settings.CommandTimeoutSeconds); command.Limit <= 0 {
		command.Limit = seconds(config.Default().CommandTimeoutSeconds)
	}
	if err := command.Run(ctx); err != nil {
		observer.Warn(fmt.Sprintf("the %s command failed: %s", setting, err))
	}
}
