package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/testkit"
)

// verbsOutsideTheLoop are the verbs that a game answers without its loop.
var verbsOutsideTheLoop = []string{"events", "keys", "logs", "mouse_buttons", "status", "version"}

// verbsAfterAPanic are the further verbs that work on a game that a panic has frozen.
var verbsAfterAPanic = []string{
	"audio", "clear_recording", "clipboard", "custom", "delay", "expect", "frames", "get_mouse_position",
	"get_wheel_position", "golden", "image", "input_state", "list_custom", "mode", "pause", "perf", "pixels", "scene",
	"screenshot", "set", "speed", "state", "text", "entities", "widgets", "clock", "skip_draw", "budget",
}

// brokenGame is a way to break the game in testdata/api, and what the verbs must then do.
type brokenGame struct {
	// request is given to the game's custom command "break".
	request string
	// working has the verbs that must succeed.
	working []string
	// kind and message describe the error of every other verb.
	kind    rpc.Kind
	message string
}

// No verb may hang, or report a false success, whatever has become of the game.
func TestEveryVerbOnABrokenGame(t *testing.T) {
	t.Parallel()
	tests := map[string]brokenGame{
		"frozen": {
			request: "panic",
			working: slices.Concat(verbsOutsideTheLoop, verbsAfterAPanic),
			kind:    rpc.KindCrashed,
			message: "panicked in Update",
		},
		"stalled": {
			request: "hang",
			working: verbsOutsideTheLoop,
			kind:    rpc.KindStalled,
			message: "Update has not returned",
		},
		"dead": {
			request: "exit",
			kind:    rpc.KindCrashed,
			message: "exit status 9",
		},
	}
	for name, broken := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g := launchTarget(t, "testdata/api", testkit.WithDir(t.TempDir()))
			must(g.RunCustom("break", broken.request))(t)
			if broken.kind == rpc.KindStalled {
				g.Client().Deadline = 100 * time.Millisecond
			}
			eventually(t, "the game has broken", func() bool {
				err := g.Step(1)
				return err != nil && strings.Contains(err.Error(), broken.message)
			})
			broken.checkEveryVerb(t, g)

			g.Client().Deadline = testTimeout
			noError(t, g.Reset())
			noError(t, g.Step(1))
			noError(t, g.Shutdown())
		})
	}
}

// checkEveryVerb calls each verb but those that would end or replace the game.
func (b brokenGame) checkEveryVerb(t *testing.T, g *testkit.Game) {
	for _, params := range everyVerb(t) {
		verb := catalog.Of(params)
		if verb.ForOwner || verb.Name == "exit" {
			continue
		}
		_, err := g.Client().Do(t.Context(), params)
		switch {
		case slices.Contains(b.working, verb.Name):
			if err != nil {
				t.Errorf("%s should work, but gave %v", verb.Name, err)
			}
		case err == nil:
			t.Errorf("%s should fail, but succeeded", verb.Name)
		default:
			wantError(t, err, b.kind, b.message)
		}
	}
}

// floodSize is how many bytes a program prints in the tests of endless output.
const floodSize = 100 << 20

func waitForSmallerFile(t *testing.T, path string, limit int64) {
	t.Helper()
	eventually(t, path+" has been emptied", func() bool {
		info := must(os.Stat(path))(t)
		return info.Size() < limit
	})
}

func TestEndlessOutput(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	game := sh.launch(gameBinary(t, newestEngine(t), "probe"))
	sh.start("input", "F12").wantExit(0) // The probe starts to print without end.
	client := dial(t, game.Socket)
	eventually(t, "the game has printed a lot", func() bool {
		return call(t, client, rpc.Logs{Since: 1e9}).Cursor > floodSize
	})

	// The game can still be played, its log is kept small, and so is the error when it dies.
	sh.start("input", "D").wantExit(0)
	sh.start("expect", "x == 6").wantExit(0)
	waitForSmallerFile(t, game.Log, floodSize/4)
	out := sh.start("input", "F5").wantExit(3, "exit status 1", "more and more")
	if len(out) > 20_000 {
		t.Errorf("the error has %d bytes", len(out))
	}
	sh.start("exit").wantExit(3)
	sh.wantNoLeftovers()
}

// A program that is not a game has no agent to empty its log, so its owner must.
func TestEndlessOutputWithoutAnAgent(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	gate, open := sh.gate()
	flood := fmt.Sprintf("yes | head -c %d; %s", floodSize, gate)
	j := sh.start("launch", "--timeout", testTimeout.String(), "--", "sh", "-c", flood)
	sh.waitForFile("waiting")
	logs := must(filepath.Glob(filepath.Join(sh.runtime, "*.log")))(t)
	waitForSmallerFile(t, logs[0], floodSize/2)
	open()
	j.wantExit(3, "it is not a game itself")
	sh.wantNoLeftovers()
}

func TestReleaseAllFailsTheInputThatItCuts(t *testing.T) {
	t.Parallel()
	g := launchProbe(t, newestEngine(t))
	held := make(chan error, 1)
	go func() { held <- g.HoldKey("D", 1e9) }()
	eventually(t, "the hold has begun", func() bool { return readState[int](t, g, "x") > 0 })
	noError(t, g.ReleaseAll())
	wantError(t, <-held, rpc.KindRefused, "release_all cut this input short")
}

func TestEscapesInAGamesTextStayText(t *testing.T) {
	t.Parallel()
	const (
		// hostile would set a terminal's title, clear its screen, and overwrite and reverse a line.
		hostile           = "\x1b]0;title\a\u009b2J\r\u202e<b>"
		controlCharacters = "\x1b\a\u009b\r\u202e"
		escapedStart      = `\u001b]0;title\u0007\u009b2J`
		escaped           = escapedStart + `\u000d\u202e<b>`
	)
	sh := newShell(t)
	game := sh.launch("--name", hostile, must(filepath.Abs("testdata/api"))(t))
	sh.start("set", "stats.Name", hostile).wantExit(0)
	sh.start("input", "D").wantExit(0) // The game emits an event that has the name.

	wantEscaped := func(code int, args ...string) {
		t.Helper()
		out := sh.start(args...).wantExit(code, escapedStart)
		if strings.ContainsAny(out, controlCharacters) {
			t.Errorf("%s printed %q", args[0], out)
		}
	}
	wantEscaped(0, "list")
	wantEscaped(0, "status")
	wantEscaped(0, "state")
	wantEscaped(0, "state", "--json")
	wantEscaped(0, "state", "--find", "title")
	wantEscaped(0, "events")
	wantEscaped(0, "custom", "echo", hostile)
	wantEscaped(0, "watch", "stats.Name", "--ticks", "1", "--format", "csv")
	wantEscaped(1, "expect", `stats.Name == ""`)

	sh.start("checkpoint", "x"+hostile).wantExit(0, `"x\x1b]0;title\a\u009b2J\r\u202e<b>"`)
	completions := sh.start("__complete", "rewind", "").wantExit(0)
	if strings.Contains(completions, "title") {
		t.Errorf("completion offers %q", completions)
	}

	// The game panics with the text.
	sh.start("custom", "break", hostile).wantExit(0)
	wantEscaped(3, "step")
	wantEscaped(0, "logs")

	// A Go test prints an error as it is, so the error's own text must be escaped.
	err := callError(t, dial(t, game.Socket), rpc.Ping{})
	wantError(t, err, rpc.KindCrashed, escaped)
	sh.start("exit").wantExit(0)
	sh.wantNoLeftovers()
}
