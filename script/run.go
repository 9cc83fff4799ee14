package script

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/trouble"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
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
	// Source is the step as the file has it, on one line and cut if it is long.
	Source string `json:"-"`
	// Tick is the game's once the step had run.
	Tick int64 `json:"-"`
}

// Outcome is how far a run got.
type Outcome struct {
	rpc.Reply
	// Executed counts a repeat once, plus every pass of its steps.
	Executed int `json:"executed"`
	// Caveat is set if the script is a recording from another system, engine or Go.
	Caveat string `json:"caveat,omitempty"`
	// Failed is the step that stopped the run, if one did. It has no result.
	Failed *Step `json:"-"`
}

// Run plays the script's steps on a game, and ignores its launch block. each,
// if not nil, is called after every step that succeeds.
//
// Run stops at the first failure, an [*rpc.Error] that names the step's file
// and line, and lets go of whatever the script still held.
func (s *Script) Run(ctx context.Context, game *rpc.Client, each func(Step)) (Outcome, error) {
	r := runner{script: s, game: game, each: each, held: holdings{}}
	r.Caveat = s.recorded.caveat(ctx, game)
	failure := r.run(ctx, s.steps, "")
	if failure == nil {
		return r.Outcome, nil
	}
	if r.Caveat != "" {
		failure.Message += " (" + r.Caveat + ")"
	}
	if !trouble.Lost(failure) {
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
	script *Script
	game   *rpc.Client
	each   func(Step)
	held   holdings
}

func (r *runner) run(ctx context.Context, steps []step, passes string) *rpc.Error {
	for _, s := range steps {
		if s.params != nil {
			if err := r.call(ctx, s); err != nil {
				failure := *rpc.AsError(err, rpc.KindRefused)
				failure.Message = fmt.Sprintf("step %d (%s:%d%s): %s", s.number, r.script.name, s.line, passes, failure.Message)
				r.Failed = new(s.report(nil, "", cmp.Or(failure.Tick, r.Tick)))
				return &failure
			}
		}
		for pass := int64(1); pass <= s.times && len(s.body) > 0; pass++ {
			if ctx.Err() != nil {
				return rpc.Errorf(rpc.KindInterrupted, "step %d (%s:%d%s): interrupted", s.number, r.script.name, s.line, passes)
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
	s.params = r.script.anchored(s.params)
	r.held.note(s.params, false)
	result, err := r.game.Do(ctx, s.params)
	if err != nil {
		return err
	}
	r.held.note(s.params, true)
	verb := catalog.Of(s.params)
	text, err := verb.Text(s.params, result)
	if err == nil {
		err = json.Unmarshal(result, &r.Reply)
	}
	if err == nil && r.each != nil {
		r.each(s.report(result, text, r.Tick))
	}
	return err
}

func (s step) report(result json.RawMessage, text string, tick int64) Step {
	const limit = 300
	source := strings.Join(strings.Fields(string(s.source[:min(len(s.source), 8*limit)])), " ")
	return Step{s.number, s.line, catalog.Of(s.params).Name, result, text, words.Clip(source, limit), tick}
}

func (s *Script) beside(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(s.Dir, path)
}

// anchored makes the files that belong to a script relative to its folder.
func (s *Script) anchored(params catalog.Params) catalog.Params {
	switch p := params.(type) {
	case rpc.Golden:
		p.Dir, p.Results, p.Update = s.beside(cmp.Or(p.Dir, disk.GoldensDir)), cmp.Or(p.Results, s.Results), p.Update || s.Update
		return p
	case rpc.Drop:
		p.Path = slices.Clone(p.Path)
		for i, path := range p.Path {
			p.Path[i] = s.beside(path)
		}
		return p
	case rpc.Timeline:
		p.Events = slices.Clone(p.Events)
		for i, event := range p.Events {
			p.Events[i].Input, _ = s.anchored(event.Input).(rpc.Gesture) // It keeps its type.
		}
		return p
	}
	return params
}
