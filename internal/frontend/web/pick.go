package web

import (
	"context"

	"github.com/ebipilot/ebipilot/internal/host/inspect"
)

// This file has the methods with which a tab reads its game's state and scene.

type childrenParams struct {
	Path   string `json:"path"`
	Offset int    `json:"offset"`
}

func (v *view) children(ctx context.Context, p childrenParams) (inspect.Rows, error) {
	return inspect.Children(ctx, v.viewer, p.Path, max(p.Offset, 0))
}

func (v *view) values(ctx context.Context, paths []string) (inspect.Rows, error) {
	return inspect.Values(ctx, v.viewer, paths)
}

func (v *view) search(ctx context.Context, query string) ([]string, error) {
	return inspect.Search(ctx, v.viewer, query)
}

type setParams struct {
	Path  string `json:"path"`
	Typed string `json:"typed"`
}

func (v *view) set(ctx context.Context, p setParams) (none, error) {
	return none{}, inspect.Set(ctx, v.viewer, p.Path, p.Typed)
}

type hovered struct {
	Thing *inspect.Thing `json:"thing,omitempty"`
}

func (v *view) hover(ctx context.Context, at inspect.Position) (hovered, error) {
	thing, err := inspect.ThingAt(ctx, v.viewer, at)
	return hovered{Thing: thing}, err
}

func (v *view) pick(ctx context.Context, at inspect.Position) (inspect.Picked, error) {
	return inspect.Pick(ctx, v.viewer, at)
}
