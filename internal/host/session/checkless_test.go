package session

import (
	"context"
	"encoding/json"
	"reflect"
	"slices"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// callLog is a game that notes its calls, and fails each expect.
type callLog []rpc.Params

func (l *callLog) Do(_ context.Context, params rpc.Params) (json.RawMessage, error) {
	*l = append(*l, params)
	if _, isExpect := params.(rpc.Expect); isExpect {
		return nil, rpc.Errorf(rpc.KindExpectation, "it does not hold")
	}
	return json.RawMessage(`{"tick": 7}`), nil
}

func TestAScriptWithoutItsChecksKeepsItsTicksAndWritesNothing(t *testing.T) {
	steps, err := script.Parse("", []byte(`{"commands": [
		{"expect": {"condition": "false"}},
		{"screenshot": {"output": "a.png"}},
		{"video": {"output": "a.gif"}},
		{"budget": {"ticks": 5, "draws": 0}},
		{"frames": {"output": "a.gif"}},
		{"step": {"ticks": 2}},
	]}`))
	if err != nil {
		t.Fatal(err)
	}
	var calls callLog
	if _, err := steps.RunOn(t.Context(), checkless{game: &calls}, nil); err != nil {
		t.Fatal(err)
	}
	calls = slices.DeleteFunc(calls, func(call rpc.Params) bool { return call == rpc.Params(rpc.Ping{}) })
	want := callLog{rpc.Expect{Condition: "false"}, rpc.Step{Ticks: 120}, rpc.Step{Ticks: 5}, rpc.Step{Ticks: 2}}
	if !reflect.DeepEqual(calls, want) {
		t.Errorf("the calls were %+v", calls)
	}
}

// A script words the result of each step, also of one that has been passed over.
func TestEveryLookCanWordAResultThatHasOnlyATick(t *testing.T) {
	for _, verb := range catalog.Verbs() {
		params, _ := reflect.Zero(verb.Params).Interface().(rpc.Params)
		if !verb.ReadOnly || verb.Private {
			continue
		}
		if _, err := verb.Text(params, json.RawMessage(`{"tick": 7}`)); err != nil {
			t.Errorf("%s: %v", verb.Name, err)
		}
	}
}
