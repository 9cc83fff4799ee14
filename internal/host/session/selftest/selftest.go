// Package selftest plays a small game of its own from the build to the exit, to show whether
// ebipilot works on a machine and with an engine.
package selftest

import (
	"context"
	_ "embed"
	"encoding/json"

	"github.com/ebipilot/ebipilot/internal/host/progress"
	"github.com/ebipilot/ebipilot/rpc"
)

// TextPackage is the engine's package with which the game draws text.
const TextPackage = "ebitenutil"

var (
	//go:embed _game/main.go
	mainSource []byte
	//go:embed _game/text.go
	textSource []byte
)

// Source returns the game's files by name. Only with text do they import TextPackage.
func Source(withText bool) map[string][]byte {
	files := map[string][]byte{"main.go": mainSource}
	if withText {
		files["text.go"] = textSource
	}
	return files
}

// Game is one launch of the game.
type Game interface {
	Do(context.Context, rpc.Params) (json.RawMessage, error)
	// Stop asks the game to exit, and kills it if that does not work.
	Stop()
	// Ended says how the game ended, and whether it was asked to. The error is nil if it has not.
	Ended() (how *rpc.Error, asked bool)
	Close()
}

// Subject is what is tested.
type Subject struct {
	// Build builds [Source], and says against what.
	Build func(context.Context) (string, error)
	// Launch starts what Build has built, paused, and with the same seed each time.
	Launch func(context.Context) (Game, error)
	// WhyNoText, if set, says why the game is built without text.
	WhyNoText string
}

// Step is a step that has passed.
type Step struct {
	Name string
	// Detail says what the step has shown.
	Detail string
}

// StepError is the failure of a step.
type StepError struct {
	Step  string
	Cause error
}

func (e *StepError) Error() string { return "the step " + e.Step + " failed: " + e.Cause.Error() }

func (e *StepError) Unwrap() error { return e.Cause }

// Run returns the steps that have passed. Each builds on those before it, so it
// stops at the first that fails, for which it returns a *StepError.
func Run(ctx context.Context, subject Subject) ([]Step, error) {
	t := &tester{subject: subject}
	defer t.close()
	steps := []struct {
		name string
		run  func(context.Context) (detail string, err error)
	}{
		{name: "build", run: subject.Build},
		{name: "launch", run: t.launch},
		{name: "ticks", run: t.ticks},
		{name: "input", run: t.input},
		{name: "state", run: t.state},
		{name: "text", run: t.text},
		{name: "picture", run: t.picture},
		{name: "repeat", run: t.repeat},
		{name: "rewind", run: t.rewind},
		{name: "exit", run: t.exit},
	}
	var passed []Step
	for _, step := range steps {
		inner, end := progress.Begin(ctx, progress.Text("the self-test's step "+step.name))
		detail, err := step.run(inner)
		end()
		if err != nil {
			return passed, &StepError{Step: step.name, Cause: err}
		}
		passed = append(passed, Step{Name: step.name, Detail: detail})
	}
	return passed, nil
}
