package web

import (
	"context"
	"encoding/json"
	"reflect"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
)

// method is something that the page can call.
type method struct {
	// params and result are what the page's types are generated from.
	params, result reflect.Type
	run            func(ctx context.Context, t *tab, params json.RawMessage) (any, error)
}

// none is the parameters or the result of a method that has none.
type none struct{}

// onTab makes a method of a function.
func onTab[P, R any](handle func(*tab, context.Context, P) (R, error)) method {
	run := func(ctx context.Context, t *tab, raw json.RawMessage) (any, error) {
		params, err := decodeParams[P](raw)
		if err != nil {
			return nil, rpc.AsError(err, rpc.KindUsage)
		}
		return handle(t, ctx, params)
	}
	return method{params: reflect.TypeFor[P](), result: reflect.TypeFor[R](), run: run}
}

// onView is onTab for a function that needs the tab to show a game.
func onView[P, R any](handle func(*view, context.Context, P) (R, error)) method {
	return onTab(func(t *tab, ctx context.Context, params P) (result R, err error) {
		v, err := t.currentView()
		if err != nil {
			return result, err
		}
		return handle(v, ctx, params)
	})
}

// decodeParams gives a verb's parameters the defaults and the checks that they have in a script.
func decodeParams[P any](raw json.RawMessage) (params P, err error) {
	verb, isVerb := any(params).(rpc.Params)
	if !isVerb {
		err = json.Unmarshal(raw, &params)
		return params, err
	}
	members, err := catalog.Members(raw)
	if err != nil {
		return params, err
	}
	decoded, err := catalog.Of(verb).Decode(members)
	params, _ = decoded.(P) // It is nil after an error.
	return params, err
}
