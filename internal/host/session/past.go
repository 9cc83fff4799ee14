package session

import (
	"context"
	"encoding/json"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/history"
	"github.com/ebipilot/ebipilot/internal/host/history/why"
	"github.com/ebipilot/ebipilot/internal/host/process"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// Recording is a game's input, which can be written as a script.
type Recording = history.Recording

// Recording returns the game's input so far. That also works once the game has crashed or ended.
func (s *Session) Recording(ctx context.Context) (*Recording, error) {
	if err := s.awaitRelaunch(ctx); err != nil {
		return nil, err
	}
	record := s.refresh(ctx)
	if record.End != nil {
		return history.RecordingOf(ctx, record, nil)
	}
	client, err := s.connect()
	if err != nil {
		return nil, err
	}
	return history.RecordingOf(ctx, record, client)
}

// RecordedScript returns the game's input so far as a script to play, with the waits
// between inputs divided by speed. It refuses a recording that has no input.
func (s *Session) RecordedScript(ctx context.Context, speed float64) (*script.Script, error) {
	recording, err := s.Recording(ctx)
	if err != nil {
		return nil, err
	}
	if recording.Empty() {
		return nil, rpc.Errorf(rpc.KindRefused, "there is nothing to replay: no input has been recorded")
	}
	return scriptOf(recording, speed)
}

func scriptOf(recording *Recording, speed float64) (*script.Script, error) {
	text, err := recording.Script(recording.Spec.Dir, speed)
	if err != nil {
		return nil, rpc.AsError(err, rpc.KindIO)
	}
	steps, err := script.Parse("recording", text)
	if err != nil {
		return nil, err
	}
	steps.Dir = recording.Spec.Dir
	return steps, nil
}

// LastTick returns the last tick that the game started, which is known even if it never finished that one.
func (s *Session) LastTick() (int64, error) {
	run, err := history.RunOf(s.Record())
	return run.Past.Tick, err
}

// run returns the game's run, with its snapshots if the session owns it.
func (s *Session) run() (history.Run, error) {
	run, err := history.RunOf(s.Record())
	if owned := s.owner(); owned != nil {
		run.Snapshots = owned.Snapshots()
	}
	return run, err
}

// Revisit replays the game's run in hidden processes, and calls visit at each of ticks,
// which must ascend; later ones may be visited first. The game should have been ended, as it may hold a port or a lock.
func (s *Session) Revisit(ctx context.Context, deadline time.Duration, ticks []int64, visit history.Visitor) error {
	run, err := s.run()
	if err != nil {
		return err
	}
	return run.Revisit(ctx, deadline, ticks, visit)
}

// Question is a call of the verb why that can be answered once the game has been ended.
type Question = why.Question

// Ask reads from the game what the answer to a question must agree with.
func (s *Session) Ask(ctx context.Context, p rpc.Why) (Question, error) {
	client, err := s.Client()
	if err != nil {
		return Question{}, err
	}
	return why.Ask(ctx, client, p)
}

// Answer replays the game's run to answer a question.
func (s *Session) Answer(ctx context.Context, question Question, deadline time.Duration) (rpc.WhyResult, error) {
	run, err := s.run()
	if err != nil {
		return rpc.WhyResult{}, err
	}
	return question.Answer(ctx, run, deadline)
}

func (s *Session) lastFrames(ctx context.Context, save rpc.Frames) (json.RawMessage, error) {
	run, err := s.run()
	if err != nil {
		return nil, err
	}
	return run.LastFrames(ctx, s.calls.deadline(), save)
}

// GameFrames returns the game's own calls in the Stack of an rpc.Cause, the innermost first.
func GameFrames(stack string) []process.Frame { return process.GameFrames(stack) }
