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

	"github.com/ebipilot/ebipilot/internal/host/launch"
	"github.com/ebipilot/ebipilot/internal/host/recording"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	logLines     = 300
	logLineRunes = 1000
	stateRunes   = 200_000
	// patience bounds the questions to a game that may be past answering.
	patience = 20 * time.Second
)

// Evidence is a game as a failure left it. Parts that could not be had are empty.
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
	// Notes say what is missing, or is not from the run itself.
	Notes []string

	// answered is set if the last tick ran to its end, and the game could be asked.
	answered  bool
	recording *recording.Recording
}

// Gather asks a game how it is, and then ends it. client may be nil.
func Gather(game *launch.Game, client *rpc.Client, trail Trail) *Evidence {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	e := &Evidence{Trail: trail}
	if client != nil {
		e.ask(ctx, client)
	}
	if ended, asked := game.Ended(); ended != nil && !asked {
		e.Problem, e.Stack = ended.Message, cmp.Or(e.Stack, Traceback(ended.Output))
	}
	e.Log = cmp.Or(e.Log, game.Output())
	game.Stop(patience)
	if r, err := recording.Of(ctx, game.Record(), nil); err == nil {
		e.recording, e.Tick = r, max(e.Tick, r.Tick())
	}
	return e
}

// Traceback returns the part of a process's last output that is one, if any.
func Traceback(output string) string {
	for _, start := range []string{"\npanic: ", "\nfatal error: "} {
		if i := strings.Index("\n"+output, start); i >= 0 {
			return output[i:]
		}
	}
	return ""
}

func (e *Evidence) ask(ctx context.Context, client *rpc.Client) {
	_, _ = rpc.Call(ctx, client, rpc.Ping{}) // It waits out a call that may be a stall.
	status, err := rpc.Call(ctx, client, rpc.Status{})
	if err != nil {
		return
	}
	e.Tick, e.Renderer, e.Engine, e.Problem, e.Stack = status.Tick, status.Renderer, status.Engine, status.Problem, status.Stack
	if status.Phase == rpc.Running {
		_, _ = rpc.Call(ctx, client, rpc.Pause{}) // So that all of it is of one moment.
	}
	if logs, err := rpc.Call(ctx, client, rpc.Logs{}); err == nil {
		var lines []string
		for _, l := range logs.Lines[max(0, len(logs.Lines)-logLines):] {
			lines = append(lines, words.Clip(l.String(), logLineRunes))
		}
		e.Log = strings.Join(lines, "\n")
	}
	if status.Phase == rpc.Stalled {
		return
	}
	if png, tick, err := shoot(ctx, client, 0); err == nil {
		e.Screen, e.Tick, e.answered = png, tick, status.Phase != rpc.Crashed
	}
	e.State = stateOf(ctx, client)
}

func shoot(ctx context.Context, client *rpc.Client, maxSize int) (png []byte, tick int64, err error) {
	r, err := rpc.Call(ctx, client, rpc.Screenshot{Base64: true, MaxSize: maxSize})
	if err != nil {
		return nil, 0, err
	}
	png, err = base64.StdEncoding.DecodeString(r.Data)
	return png, r.Tick, err
}

func stateOf(ctx context.Context, client *rpc.Client) string {
	p := rpc.State{Tree: true, Depth: 6, Limit: 30}
	var text string
	result, err := client.Do(ctx, p)
	if err == nil {
		text, err = catalog.Of(p).Text(p, result)
	}
	if err != nil {
		return ""
	}
	_, tree, _ := strings.Cut(text, "\n")
	tree, _, _ = strings.Cut(tree, "\n(… marks a cut") // Its advice is about flags.
	return words.Clip(tree, stateRunes)
}

// Save writes the screen, the state, the log and a script of the input to a folder.
func (e *Evidence) Save(dir string) error {
	var errs []error
	for name, data := range map[string]string{"screen.png": string(e.Screen), "state.txt": e.State, "log.txt": e.Log, "stack.txt": e.Stack} {
		if data != "" && filepath.Ext(name) == ".txt" {
			data += "\n"
		}
		if data != "" {
			errs = append(errs, disk.WriteAtomic(filepath.Join(dir, name), []byte(data), 0o644))
		}
	}
	if e.recording != nil {
		// Its name is not one that "ebipilot test" looks for.
		_, err := e.recording.Save(filepath.Join(dir, "recording.json"), 1)
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}
