// Package evidence gathers what explains a failed test. All of it is read once
// the test has failed, or made by a replay, so a test that passes pays nothing.
package evidence

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"path/filepath"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/statetree"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// These bound how much is kept.
const (
	logLines     = 300
	logLineRunes = 1000
	stateDepth   = 6
	stateItems   = 30
	stateRunes   = 200_000
)

const (
	// gatherTimeout bounds the questions to a game that may be past answering.
	gatherTimeout = 20 * time.Second
	// exactScreenTimeout is how much of that may go into rendering the frames that were put off.
	exactScreenTimeout = 12 * time.Second
	// replayTimeout bounds the replay that gets the screen of a game that has discarded it.
	replayTimeout = 2 * time.Minute
)

// Evidence is a game as a failure left it. Parts that could not be read are empty.
type Evidence struct {
	Trail
	Tick             int64
	Renderer, Engine string
	// Problem and Stack are set if the game had panicked, stalled or died.
	Problem, Stack string
	// Screen is a PNG.
	Screen []byte
	State  string
	Log    string
	// Frames is the filmstrip.
	Frames []Frame
	// Why has what the verb why says of the values or the pixel that the failed check read.
	Why string
	// Notes say what is missing, or is not from the run itself.
	Notes []string

	// tickFinished is set if the last tick is known to have run to its end.
	tickFinished bool
	// discarded is set if the game had thrown its drawing away, so that it could give no picture.
	discarded bool
	// slowToRender is set if an exact picture took too long, so that all are quick ones.
	slowToRender bool
	recording    *session.Recording
	// questions are for Explain.
	questions []session.Question
}

// Gather asks a game how it is, and then ends it if the session owns it.
func Gather(game *session.Session, trail Trail) *Evidence {
	ctx, cancel := context.WithTimeout(context.Background(), gatherTimeout)
	defer cancel()
	e := &Evidence{Trail: trail}
	e.ask(ctx, game)
	e.prepareQuestions(ctx, game)
	if ended, asked := game.Ended(); ended != nil && !asked {
		e.Problem = ended.Message
		if ended.Cause.Kind == rpc.CausePanic {
			e.Stack = cmp.Or(e.Stack, ended.Cause.Stack)
		}
	}
	if e.Log == "" {
		e.Log = game.Output()
	}
	if game.Owns() {
		game.SetDeadline(gatherTimeout)
		game.Stop()
	}
	if recording, err := game.Recording(ctx); err == nil {
		e.recording = recording
		e.Tick = max(e.Tick, recording.Tick())
	}
	if e.discarded {
		e.replayScreen(game)
	}
	return e
}

// ask fills in what a game whose process is alive can say.
func (e *Evidence) ask(ctx context.Context, game *session.Session) {
	client, err := game.Client()
	if err != nil {
		return
	}
	// A ping waits out a call into the game that may be a stall.
	_, _ = rpc.Call(ctx, client, rpc.Ping{})
	status, err := rpc.Call(ctx, client, rpc.Status{})
	if err != nil {
		return
	}
	e.Tick = status.Tick
	e.Renderer = status.Renderer
	e.Engine = status.Engine
	e.Problem = status.Problem
	e.Stack = status.Stack
	if status.Phase == rpc.Running && game.Owns() {
		// Pausing makes all of the evidence be of one moment.
		_, _ = rpc.Call(ctx, client, rpc.Pause{})
	}
	e.Log = logOf(ctx, client)
	if status.Phase == rpc.Stalled {
		return
	}
	// The state comes first, as the picture may take all the time that there is.
	e.State = stateOf(ctx, client)
	e.discarded = game.HasDiscarded(ctx)
	if !e.discarded {
		e.takeScreen(ctx, client)
	}
	e.tickFinished = (e.discarded || e.Screen != nil) && status.Phase != rpc.Crashed
}

// takeScreen falls back on a quick picture if the exact one takes too long.
func (e *Evidence) takeScreen(ctx context.Context, client *rpc.Client) {
	limited, cancel := context.WithTimeout(ctx, exactScreenTimeout)
	defer cancel()
	screen, err := screenshot(limited, client, rpc.Screenshot{})
	if err != nil && limited.Err() != nil {
		screen, err = screenshot(ctx, client, rpc.Screenshot{Quick: true})
		e.slowToRender = true
		e.note("Each picture has only the latest frames, as rendering them all took too long.")
	}
	if err == nil {
		e.Screen = screen.PNG
		e.Tick = max(e.Tick, screen.Tick)
	}
}

// replayScreen gets the picture that the game has discarded.
func (e *Evidence) replayScreen(game *session.Session) {
	ctx, cancel := context.WithTimeout(context.Background(), replayTimeout)
	defer cancel()
	last := e.lastFinishedTick()
	err := game.Revisit(ctx, replayTimeout, []int64{last}, func(_ int64, replay *rpc.Client) error {
		e.takeScreen(ctx, replay)
		return nil
	})
	if err != nil {
		e.note("There is no screen, as the replay that was to draw it stopped: %s", rpc.AsError(err, rpc.KindIO).Message)
		return
	}
	e.note("The screen is from a replay to tick %d, as the run drew nothing after its last look.", last)
}

func (e *Evidence) lastFinishedTick() int64 {
	if e.tickFinished {
		return e.Tick
	}
	return e.Tick - 1
}

func logOf(ctx context.Context, client *rpc.Client) string {
	logs, err := rpc.Call(ctx, client, rpc.Logs{})
	if err != nil {
		return ""
	}
	var lines []string
	for _, line := range logs.Lines[max(0, len(logs.Lines)-logLines):] {
		lines = append(lines, words.Clip(line.String(), logLineRunes))
	}
	return strings.Join(lines, "\n")
}

// screenshot takes the last frame.
func screenshot(ctx context.Context, client *rpc.Client, how rpc.Screenshot) (Frame, error) {
	how.Base64 = true
	result, err := rpc.Call(ctx, client, how)
	if err != nil {
		return Frame{}, err
	}
	png, err := base64.StdEncoding.DecodeString(result.Data)
	return Frame{Tick: result.Tick, PNG: png}, err
}

func stateOf(ctx context.Context, client *rpc.Client) string {
	state, err := rpc.Call(ctx, client, rpc.State{Tree: true, Depth: stateDepth, Limit: stateItems})
	if err != nil {
		return ""
	}
	labels := statetree.Labels{Types: state.Types, Constants: state.Constants}
	return words.Clip(strings.Join(labels.Lines(state.Value, state.Packages), "\n"), stateRunes)
}

// ScreenFile is the name under which Save writes the screen.
const ScreenFile = "screen.png"

// Save writes the screen, the state, the log and a script of the input to a folder.
func (e *Evidence) Save(dir string) error {
	var errs []error
	if e.Screen != nil {
		errs = append(errs, disk.WriteAtomic(filepath.Join(dir, ScreenFile), e.Screen, 0o644))
	}
	texts := map[string]string{"state.txt": e.State, "log.txt": e.Log, "stack.txt": e.Stack, "why.txt": e.Why}
	for name, text := range texts {
		if text != "" {
			errs = append(errs, disk.WriteAtomic(filepath.Join(dir, name), []byte(text+"\n"), 0o644))
		}
	}
	if e.recording != nil {
		// This name is not one that "ebipilot test" looks for.
		_, err := e.recording.Save(filepath.Join(dir, "recording.json"), 1)
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}
