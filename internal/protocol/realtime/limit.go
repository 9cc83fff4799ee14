package realtime

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// limitError is why a context from WithLimit has ended.
type limitError struct{ limit time.Duration }

func (e limitError) Error() string { return fmt.Sprintf("the time limit of %v ran out", e.limit) }

// WithLimit returns a context that ends after some real time, and that [Interruption] explains.
func WithLimit(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, limit, limitError{limit: limit})
}

// Interruption says why a context has ended, for a message: "interrupted", or that its time limit ran out.
func Interruption(ctx context.Context) string {
	var limit limitError
	if errors.As(context.Cause(ctx), &limit) {
		return limit.Error()
	}
	return "interrupted"
}
