package mcp

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// anyJSON returns a value of any shape.
func anyJSON(r *rand.Rand, depth int) any {
	size := pick(r, 0, 2, 5, 30)
	kind := r.IntN(4)
	switch {
	case kind == 0 && depth > 0:
		list := make([]any, size)
		for i := range list {
			list[i] = anyJSON(r, depth-1)
		}
		return list
	case kind == 1 && depth > 0:
		object := map[string]any{}
		for i := range size {
			object[fmt.Sprint("key", i)] = anyJSON(r, depth-1)
		}
		return object
	case kind == 2:
		return strings.Repeat(pick(r, "a", "世", "\x1b"), size*size)
	}
	return r.Int64()
}

func TestWhatIsShrunkFitsAndKeepsItsShape(t *testing.T) {
	cut := 0
	for seed := range uint64(150) {
		r := rand.New(rand.NewPCG(seed, 0))
		whole := words.JSONOrNil(map[string]any{"tick": 7, "value": anyJSON(r, 2), "z": true})
		budget := 200 + r.IntN(1000)
		short := shrink(whole, budget)
		var before, after struct {
			Tick  int
			Value json.RawMessage
			Z     bool
		}
		if err := errors.Join(json.Unmarshal(whole, &before), json.Unmarshal(short, &after)); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if after.Tick != 7 || !after.Z || after.Value[0] != before.Value[0] {
			t.Fatalf("seed %d: got %.300s", seed, short)
		}
		if len(short) > budget+budget/4 || (len(whole) <= budget && len(short) != len(whole)) {
			t.Fatalf("seed %d: %d bytes became %d, for a budget of %d", seed, len(whole), len(short), budget)
		}
		if len(short) < len(whole) {
			cut++
		}
	}
	if cut < 20 {
		t.Errorf("only %d were cut", cut)
	}
}
