package web

import (
	"context"

	"github.com/ebipilot/ebipilot/internal/host/gotest"
	"github.com/ebipilot/ebipilot/internal/host/inspect"
	"github.com/ebipilot/ebipilot/rpc"
)

// This file has the methods with which a tab makes a test of its game's run.

func (v *view) expectValue(ctx context.Context, path string) (condition string, err error) {
	return inspect.ExpectValue(ctx, v.viewer, path)
}

func (v *view) addGolden(ctx context.Context, name string) (rpc.GoldenResult, error) {
	return v.recorder.AddGolden(ctx, name)
}

func (v *view) draft(ctx context.Context, _ none) (inspect.Draft, error) {
	return v.recorder.Draft(ctx)
}

func (v *view) save(ctx context.Context, name string) (path string, err error) {
	return v.recorder.Save(ctx, name)
}

func (v *view) saveGo(ctx context.Context, name string) (gotest.Saved, error) {
	return v.recorder.SaveGo(ctx, name)
}
