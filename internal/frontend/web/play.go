package web

import (
	"context"

	"github.com/ebipilot/ebipilot/internal/host/inspect"
	"github.com/ebipilot/ebipilot/rpc"
)

// This file has the methods with which a tab watches and plays its game.

func (v *view) health(ctx context.Context, _ none) (inspect.Health, error) {
	return inspect.HealthOf(ctx, v.game)
}

type frameParams struct {
	// MayDraw allows a look at a game that skips Draw.
	MayDraw bool `json:"may_draw"`
}

func (v *view) frame(ctx context.Context, p frameParams) (inspect.Frame, error) {
	return v.screen.Next(ctx, p.MayDraw)
}

func (v *view) logs(ctx context.Context, p rpc.Logs) (rpc.LogsResult, error) {
	return inspect.Log(ctx, v.game, p)
}

func (v *view) move(ctx context.Context, to inspect.Position) (none, error) {
	return none{}, v.controls.Move(ctx, to)
}

func (v *view) press(ctx context.Context, control inspect.Control) (none, error) {
	return none{}, v.controls.Press(ctx, control)
}

func (v *view) release(ctx context.Context, control inspect.Control) (none, error) {
	return none{}, v.controls.Release(ctx, control)
}

func (v *view) releaseAll(ctx context.Context, _ none) (none, error) {
	return none{}, v.controls.ReleaseAll(ctx)
}
