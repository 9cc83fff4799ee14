package e2e

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/locate"
	"github.com/ebipilot/ebipilot/internal/host/osproc"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/testkit"
)

// No verb may hang, or report a success that was none, whatever has become of the game.
func TestEveryVerbOnABrokenGame(t *testing.T) {
	t.Parallel()
	const outsideTheLoop = "events keys logs mouse_buttons status version "
	for name, c := range map[string]struct {
		request string
		kind    rpc.Kind
		says    string
		answer  string
	}{
		"frozen": {"panic", rpc.KindCrashed, "panicked in Update", outsideTheLoop +
			"audio clear_recording custom delay expect frames get_mouse_position get_wheel_position golden image input_state list_custom mode pause perf " +
			"pixels scene screenshot set speed state text"},
		"stalled": {"hang", rpc.KindStalled, "Update has not returned", outsideTheLoop},
		"dead":    {"exit", rpc.KindCrashed, "exit status 9", ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g := testkit.Launch(t, "testdata/api", testkit.WithDir(t.TempDir()), testkit.WithTimeout(testTimeout))
			must(g.RunCustom("break", c.request))(t)
			if c.kind == rpc.KindStalled {
				g.Client().Deadline = 100 * time.Millisecond
			}
			eventually(t, "it has broken", func() bool { return strings.Contains(fmt.Sprint(g.Step(1)), c.says) })
			for _, params := range everyVerb(t) {
				verb := catalog.Of(params)
				if verb.ForOwner || verb.Name == "exit" {
					continue
				}
				if _, err := g.Client().Do(t.Context(), params); slices.Contains(strings.Fields(c.answer), verb.Name) != (err == nil) {
					t.Errorf("%s gave %v", verb.Name, err)
				} else if err != nil {
					wantError(t, err, c.kind, c.says)
				}
			}
			g.Client().Deadline = testTimeout
			noError(t, errors.Join(g.Reset(), g.Step(1), g.Shutdown()))
		})
	}
}

// staleSocket leaves one as a killed process does.
func staleSocket(t *testing.T, path string) {
	t.Helper()
	l := must(net.ListenUnix("unix", &net.UnixAddr{Net: "unix", Name: path}))(t)
	l.SetUnlinkOnClose(false)
	noError(t, l.Close())
}

func TestStaleSocketAndReusedPID(t *testing.T) {
	t.Parallel()
	w, probe := newShell(t), gameBinary(t, newestEngine(t), "probe")
	dir, bystander := rundir.Dir(w.runtime), exec.CommandContext(t.Context(), "sleep", "3600")
	noError(t, bystander.Start())
	pid := bystander.Process.Pid
	haunt := func(socket string) {
		staleSocket(t, socket)
		noError(t, dir.Save(rundir.Record{PID: pid, Socket: socket, Owner: rundir.OwnerNone}))
	}

	haunt(dir.Socket(pid))
	w.start("exit", "--pid", fmt.Sprint(pid)).wantExit(3, fmt.Sprint("no game has pid ", pid))
	w.wantNoLeftovers()

	// A new game takes the socket's place, and the old record is not taken for a second game.
	shared := filepath.Join(w.runtime, "shared.sock")
	staleSocket(t, shared)
	w.start("ping", "--socket", shared).wantExit(3, "no game is listening on "+shared)
	w.launch("--socket", shared, probe)
	noError(t, dir.Save(rundir.Record{PID: pid, Socket: shared, Owner: rundir.OwnerNone}))
	w.start("exit", "--pid", fmt.Sprint(pid)).wantExit(3, "no game has pid")
	w.start("exit").wantExit(0)
	w.wantNoLeftovers()

	// One with no record goes too. A user's own files stay, whatever their names.
	staleSocket(t, dir.Socket(1<<22+1))
	own := []string{filepath.Join(w.runtime, "2026-12.log"), filepath.Join(w.runtime, "ep4194305-1.txt"), dir.Socket(1<<22 + 2)}
	for _, path := range own {
		noError(t, os.WriteFile(path, nil, 0o600))
	}
	w.start("list").wantExit(0, "no games")
	for _, path := range own {
		noError(t, os.Remove(path))
	}
	if w.wantNoLeftovers(); processEnded(pid) {
		t.Error("the process that has the pid was killed")
	}
	osproc.Kill(pid)
	_ = bystander.Wait()
}

func TestExitForgetsAGameThatDiesOnceItIsFound(t *testing.T) {
	t.Parallel()
	w := newShell(t)
	pid := w.launch(gameBinary(t, newestEngine(t), "probe")).PID
	found := must(locate.Games(rundir.Dir(w.runtime)))(t)
	osproc.Kill(pid)
	if _, err := found[0].Exit(t.Context(), rpc.DefaultDeadline); err == nil || !strings.Contains(err.Error(), "signal: killed") {
		t.Errorf("exit says %v", err)
	}
	w.wantNoLeftovers()
}

func TestUnusableRuntimeFolder(t *testing.T) {
	t.Parallel()
	w, probe := newShell(t), gameBinary(t, newestEngine(t), "probe")
	others := "/usr" // It is root's, and root gets one of nobody's.
	if os.Getuid() == 0 {
		others = shortTempDir(t)
		noError(t, os.Chown(others, 65534, 65534))
	}
	long := filepath.Join(w.dir, strings.Repeat("x", 100))
	for dir, says := range map[string]string{others: "it belongs to user", long: "the limit is 103", w.write("file", ""): "not a directory"} {
		before, _ := os.ReadDir(dir)
		w.command = []string{"env", rundir.EnvDir + "=" + dir, "ebipilot"}
		w.start("launch", probe).wantExit(3, says, "set EBIPILOT_RUNTIME_DIR")
		noError(t, waitForNoProcesses(dir))
		if after, _ := os.ReadDir(dir); len(after) != len(before) {
			t.Errorf("%s has %v", dir, after)
		}
	}
	w.command = []string{"ebipilot"}
	w.start("launch", "--socket", long, probe).wantExit(3, "the limit is 103")
	w.start("ping", "--socket", long).wantExit(3, "the limit is 103")
	w.wantNoLeftovers()
}

func TestEndlessOutput(t *testing.T) {
	t.Parallel()
	w := newShell(t)
	game := w.launch(gameBinary(t, newestEngine(t), "probe"))
	w.start("input", "F12").wantExit(0)
	client := must(rpc.Dial(game.Socket))(t)
	defer func() { _ = client.Close() }()
	const printed = 100 << 20
	var logs rpc.LogsResult
	eventually(t, "it has printed a lot", func() bool {
		logs = call(t, client, rpc.Logs{Since: 1e9})
		return logs.Cursor > printed
	})
	w.start("input", "D").wantExit(0)
	w.start("expect", "x == 6").wantExit(0)
	eventually(t, "its log has been emptied", func() bool { return must(os.Stat(game.Log))(t).Size() < printed/4 })
	if out := w.start("input", "F5").wantExit(3, "exit status 1", "more and more"); len(out) > 20_000 {
		t.Errorf("the error has %d bytes", len(out))
	}
	w.start("exit").wantExit(3)
	w.wantNoLeftovers()

	// So it is for a program that has no agent to see to it.
	gate, open := w.gate()
	j := w.start("launch", "--timeout", testTimeout.String(), "--", "sh", "-c", fmt.Sprintf("yes | head -c %d; %s", printed, gate))
	w.waitForFile("waiting")
	log := must(filepath.Glob(filepath.Join(w.runtime, "*.log")))(t)[0]
	eventually(t, "that log has been emptied", func() bool { return must(os.Stat(log))(t).Size() < printed/2 })
	open()
	j.wantExit(3, "it is not a game itself")
	w.wantNoLeftovers()
}

func TestReleaseAllFailsTheInputThatItCuts(t *testing.T) {
	t.Parallel()
	g := launchProbe(t, newestEngine(t))
	held := make(chan error)
	go func() { held <- g.HoldKey("D", 1e9) }()
	eventually(t, "the hold has begun", func() bool { return readState[int](t, g, "x") > 0 })
	noError(t, g.ReleaseAll())
	wantError(t, <-held, rpc.KindRefused, "release_all cut this input short")
}

func TestEscapesInAGamesTextStayText(t *testing.T) {
	t.Parallel()
	const hostile, shown = "\x1b]0;title\a\u009b2J\r\u202e<b>", `\u001b]0;title\u0007\u009b2J\u000d\u202e<b>`
	w := newShell(t)
	w.launch("--name", hostile, must(filepath.Abs("testdata/api"))(t))
	w.start("set", "stats.Name", hostile).wantExit(0)
	w.start("input", "D").wantExit(0)
	check := func(code int, args ...string) {
		t.Helper()
		if out := w.start(args...).wantExit(code, `\u001b]0;title\u0007\u009b2J`); strings.ContainsAny(out, "\x1b\a\u009b\r\u202e") {
			t.Errorf("%s printed %q", args[0], out)
		}
	}
	for _, args := range [][]string{
		{"list"}, {"status"}, {"state"}, {"state", "--json"}, {"state", "--find", "title"}, {"events"}, {"custom", "echo", hostile},
		{"watch", "stats.Name", "--ticks", "1", "--format", "csv"},
	} {
		check(0, args...)
	}
	check(1, "expect", `stats.Name == ""`)
	w.start("checkpoint", "x"+hostile).wantExit(0, `"x\x1b]0;title\a\u009b2J\r\u202e<b>"`)
	if out := w.start("__complete", "rewind", "").wantExit(0); strings.Contains(out, "title") {
		t.Errorf("completion offers %q", out)
	}
	w.start("custom", "break", hostile).wantExit(0)
	check(3, "step")
	check(0, "logs")

	// A test prints the error itself.
	client := must(rpc.Dial(must(rundir.Dir(w.runtime).Records())(t)[0].Socket))(t)
	defer func() { _ = client.Close() }()
	_, err := rpc.Call(t.Context(), client, rpc.Ping{})
	wantError(t, err, rpc.KindCrashed, shown)
	w.start("exit").wantExit(0)
	w.wantNoLeftovers()
}
