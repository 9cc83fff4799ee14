package web

import (
	"context"
	"fmt"

	"github.com/ebipilot/ebipilot/internal/host/inspect"
	"github.com/ebipilot/ebipilot/internal/host/progress"
)

// This file has the methods with which a tab looks back.

func (v *view) timeline(ctx context.Context, _ none) (inspect.Timeline, error) {
	return inspect.TimelineOf(ctx, v.game), nil
}

// seek returns the picture of an earlier tick. What the tab reads after that is of that tick too.
func (v *view) seek(ctx context.Context, tick int64) (inspect.Frame, error) {
	if err := v.viewer.Seek(ctx, tick); err != nil {
		return inspect.Frame{}, err
	}
	ctx, end := progress.Begin(ctx, progress.Text(fmt.Sprint("rendering tick ", tick)))
	defer end()
	return inspect.Capture(ctx, v.viewer)
}

func (v *view) toPresent(context.Context, none) (none, error) {
	v.viewer.ToPresent()
	return none{}, nil
}
