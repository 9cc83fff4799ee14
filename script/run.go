package script

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/ebipilot/ebipilot/internal/ingame/catalog"
	"github.com/ebipilot/ebipilot/internal/ingame/keys"
	"github.com/ebipilot/ebipilot/rpc"
)

// releasePatience bounds letting go of keys after a failure.
const releasePatience = 3 * time.Second

// Step is a step that has run.
type Step struct {
	// Number counts the steps as they stand in the file, from 1.
	Number int    `json:"step"`
	Line   int    `json:"line"`
	Verb   string `json:"verb"`
	// Result is the verb's result as JSON, and Text the same for people.
	Result json.RawMessage `json:"result"`
	Text   string          `json:"-"`
}

// Outcome is how far a run got.
type Outcome struct {
	rpc.Reply
	// Executed counts a repeat once, plus every pass of its steps.
	Executed int `json:"executed"`
}

// Run plays the script's steps on a game, and ignores its launch block. each,
// if not nil, is called after every step that succeeds.
//
// Run stops at the first failure, an [*rpc.Error] that names the step's file
// and line, and releases the keys and buttons that the script still held.
func (s *Script) Run(ctx context.Context, game *rpc.Client, each func(Step)) (Outcome, error) {
	r := runner{name: s.name, game: game, each: each, held: map[string]catalog.Params{}}
	failure := r.run(ctx, s.steps, "")
	if failure == nil {
		return r.Outcome, nil
	}
	if failure.Kind.ExitCode() != rpc.KindNoGame.ExitCode() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), releasePatience)
		defer cancel()
		for _, release := range r.held {
			_, _ = game.Do(ctx, release) // The first failure is the one to report.
		}
	}
	return r.Outcome, failure
}

type runner struct {
	Outcome
	name string
	game *rpc.Client
	each func(Step)
	// held maps each key or button that may be down to the step that releases it.
	held map[string]catalog.Params
}

func (r *runner) run(ctx context.Context, steps []step, passes string) *rpc.Error {
	for _, s := range steps {
		if s.params != nil {
			if err := r.call(ctx, s); err != nil {
				failure := *rpc.AsError(err, rpc.KindRefused)
				failure.Message = fmt.Sprintf("step %d (%s:%d%s): %s", s.number, r.name, s.line, passes, failure.Message)
				return &failure
			}
		}
		for pass := int64(1); pass <= s.times && len(s.body) > 0; pass++ {
			if ctx.Err() != nil {
				return rpc.Errorf(rpc.KindInterrupted, "step %d (%s:%d%s): interrupted", s.number, r.name, s.line, passes)
			}
			if failure := r.run(ctx, s.body, fmt.Sprintf("%s, pass %d of %d", passes, pass, s.times)); failure != nil {
				return failure
			}
		}
		r.Executed++
	}
	return nil
}

func (r *runner) call(ctx context.Context, s step) error {
	control, release, staysDown := holds(s.params)
	if staysDown {
		r.held[control] = release
	}
	result, err := r.game.Do(ctx, s.params)
	if err != nil {
		return err
	}
	if !staysDown {
		delete(r.held, control)
	}
	verb := catalog.Of(s.params)
	text, err := verb.Text(s.params, result)
	if err == nil {
		err = json.Unmarshal(result, &r.Reply)
	}
	if err == nil && r.each != nil {
		r.each(Step{s.number, s.line, verb.Name, result, text})
	}
	return err
}

// holds returns the key or button that a step works, the step that would
// release it without running a tick, and whether it is still down afterwards.
func holds(params catalog.Params) (control string, release catalog.Params, staysDown bool) {
	down := func(action rpc.Action, async bool) bool { return action == rpc.Press || action == rpc.Hold && async }
	switch p := params.(type) {
	case rpc.Input:
		key, _ := keys.Parse(p.Key) // The script has been checked.
		return key.String(), rpc.Input{Key: p.Key, Action: rpc.Release, Async: true}, down(p.Action, p.Async)
	case rpc.Mouse:
		return p.Button, rpc.Mouse{Button: p.Button, Action: rpc.Release, Async: true}, down(p.Action, p.Async)
	}
	return "", nil, false
}
