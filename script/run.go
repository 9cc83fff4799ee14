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

	"github.com/ebipilot/ebipilot/internal/host/progress"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/envelope"
	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	// releaseTimeout bounds letting go of keys after a failure.
	releaseTimeout = 3 * time.Second
	// sourceRunes is how much of a step's text is reported.
	sourceRunes = 300
)

// Game is what a script is played on, such as an [*rpc.Client].
type Game interface {
	// Do runs a verb and returns its result as JSON.
	Do(ctx context.Context, params rpc.Params) (json.RawMessage, error)
}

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
	// Params is the verb's parameters. Their paths are as the file has them.
	Params rpc.Params `json:"-"`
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
	return s.RunOn(ctx, game, each)
}

// RunOn is [Script.Run] for any [Game].
func (s *Script) RunOn(ctx context.Context, game Game, each func(Step)) (Outcome, error) {
	r := runner{script: s, game: game, each: each, held: heldInputs{}}
	r.outcome.Caveat = s.recorded.caveat(ctx, game)
	failure := r.runSteps(ctx, s.steps, "")
	if failure == nil {
		return r.outcome, nil
	}
	if r.outcome.Caveat != "" {
		failure.Message += " (" + r.outcome.Caveat + ")"
	}
	if !envelope.IsGameLost(failure) {
		r.releaseHeld(ctx)
	}
	return r.outcome, failure
}

// runner is one run of a script.
type runner struct {
	script  *Script
	game    Game
	each    func(Step)
	held    heldInputs
	outcome Outcome
}

// runSteps plays a list of steps. passes names the passes of the repeats around it, for messages.
func (r *runner) runSteps(ctx context.Context, steps []step, passes string) *rpc.Error {
	for _, s := range steps {
		run := r.runVerb
		if s.params == nil {
			run = r.runRepeat
		}
		if failure := run(ctx, s, passes); failure != nil {
			return failure
		}
		r.outcome.Executed++
	}
	return nil
}

func (r *runner) runVerb(ctx context.Context, s step, passes string) *rpc.Error {
	ctx, end := progress.Begin(ctx, func(context.Context) string { return r.place(s, passes) })
	defer end()
	err := r.call(ctx, s)
	if err == nil {
		return nil
	}
	failure := *rpc.AsError(err, rpc.KindRefused)
	failure.Message = r.place(s, passes) + ": " + failure.Message
	r.outcome.Failed = new(s.report(cmp.Or(failure.Tick, r.outcome.Tick)))
	return &failure
}

func (r *runner) runRepeat(ctx context.Context, s step, passes string) *rpc.Error {
	if len(s.body) == 0 {
		return nil
	}
	for pass := int64(1); pass <= s.times; pass++ {
		// The body may be only further repeats, which call nothing that would notice.
		if ctx.Err() != nil {
			return rpc.Errorf(rpc.KindInterrupted, "%s: %s", r.place(s, passes), realtime.Interruption(ctx))
		}
		if failure := r.runSteps(ctx, s.body, fmt.Sprintf("%s, pass %d of %d", passes, pass, s.times)); failure != nil {
			return failure
		}
	}
	return nil
}

func (r *runner) place(s step, passes string) string {
	return fmt.Sprintf("step %d (%s:%d%s)", s.number, cmp.Or(r.script.name, "commands"), s.line, passes)
}

func (r *runner) call(ctx context.Context, s step) error {
	params := r.script.anchored(s.params)
	r.held.beforeStep(params)
	result, err := r.game.Do(ctx, params)
	if err != nil {
		return err
	}
	r.held.afterStep(params)
	text, err := catalog.Of(params).Text(params, result)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(result, &r.outcome.Reply); err != nil {
		return err
	}
	if r.each != nil {
		done := s.report(r.outcome.Tick)
		done.Result = result
		done.Text = text
		r.each(done)
	}
	return nil
}

// releaseHeld also works after ctx has ended.
func (r *runner) releaseHeld(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), releaseTimeout)
	defer cancel()
	for _, release := range r.held {
		_, _ = r.game.Do(ctx, release) // The script's own failure is the one to report.
	}
}

func (s step) report(tick int64) Step {
	// A timeline may be megabytes long, and this much of it is sure to fill the line.
	start := s.source[:min(len(s.source), 8*sourceRunes)]
	oneLine := strings.Join(strings.Fields(string(start)), " ")
	return Step{
		Number: s.number,
		Line:   s.line,
		Verb:   catalog.Of(s.params).Name,
		Source: words.Clip(oneLine, sourceRunes),
		Params: s.params,
		Tick:   tick,
	}
}

func (s *Script) beside(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(s.Dir, path)
}

// anchored makes the files that belong to a script relative to its folder.
func (s *Script) anchored(params rpc.Params) rpc.Params {
	switch p := params.(type) {
	case rpc.Golden:
		p.Dir = s.beside(cmp.Or(p.Dir, disk.GoldensDir))
		p.Results = cmp.Or(p.Results, s.Results)
		p.Update = p.Update || s.Update
		return p
	case rpc.Drop:
		p.Path = slices.Clone(p.Path)
		for i, path := range p.Path {
			p.Path[i] = s.beside(path)
		}
		return p
	case rpc.Mouse:
		if p.Image != "" {
			p.Image = s.beside(p.Image)
		}
		return p
	case rpc.Touch:
		if p.Image != "" {
			p.Image = s.beside(p.Image)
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
