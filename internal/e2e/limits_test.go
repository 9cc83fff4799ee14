package e2e

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/wire"
)

// These sizes are just under the limits, so that what has them is read and not refused unseen.
const (
	mostBytes  = wire.MaxRequest - 100
	mostValues = wire.MaxValues - 100
)

// The command and the game each get 1 GiB, and die if they use more.
func TestLimitsHoldUnderACapOnMemory(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	// The test binary may have the race detector, whose memory would count too, so the command is built without.
	command := filepath.Join(t.TempDir(), "ebipilot")
	run(t, checkout, nil, "go", "build", "-o", command, "./cmd/ebipilot")
	sh.command = []string{"prlimit", fmt.Sprint("--data=", 1<<30), command}
	game := sh.launch("--env", "LP_NUM_THREADS=2", gameBinary(t, newestEngine(t), "probe"))

	checkLimitsOfScripts(t, sh)
	checkLimitsOfCommands(t, sh)
	checkLimitsOfRequests(t, game.Socket)

	// None of the refused requests has run a tick or changed the game.
	sh.start("expect", "updates == 1 && len(trace) == 30000").wantExit(0)
	sh.start("exit").wantExit(0)
	sh.wantNoLeftovers()
}

// largestScriptOf returns a script that has as many copies of a step as fit.
func largestScriptOf(step string) string {
	copies := mostBytes / (len(step) + 1)
	return `{"commands": [` + strings.Repeat(step+",", copies) + "]}"
}

func checkLimitsOfScripts(t *testing.T, sh *shell) {
	wantRefused := func(script, message string) {
		t.Helper()
		out := sh.start("run", sh.write("script.json", script)).wantExit(2, "script.json:1:", message)
		if len(out) > 20_000 {
			t.Errorf("the error for %q has %d bytes", message, len(out))
		}
	}
	longText := strings.Repeat("x", mostBytes)
	longCondition := "state:a:" + strings.Repeat("<", mostBytes)
	manyPaths := strings.Repeat(`"x",`, 1e6)
	wantRefused(strings.Repeat(" ", 17<<20), "over the limit of 16 MiB")
	wantRefused(strings.Repeat("[", mostBytes), "nested more than 200 levels")
	wantRefused(largestScriptOf("0"), "limit of 2 million values")
	// The spaces keep this script under the limit on values.
	wantRefused(largestScriptOf("{}               "), "a step needs a verb")
	wantRefused(`{"commands": [{"input": {"key": "`+longText+`"}}]}`, "unknown key")
	wantRefused(`{"commands": [{"expect": {"condition": "`+longCondition+`"}}]}`, "over the limit of 16 KiB")
	wantRefused(`{"commands": [{"type": {"text": "`+longText+`"}}]}`, "over the limit of 100000")
	wantRefused(`{"commands": [{"watch": {"path": [`+manyPaths+`]}}]}`, "over the limit of 1000")

	valid := largestScriptOf(`{"input": {"key": "Space", "duration_ticks": 1}}`)
	sh.start("run", "--check", sh.write("script.json", valid)).wantExit(0, "valid")
}

func checkLimitsOfCommands(t *testing.T, sh *shell) {
	sh.start("run", "/dev/zero").wantExit(2, "over the limit of 16 MiB")
	noError(t, os.Truncate(sh.write("huge.png", ""), 1<<32))
	sh.start("diff", "/dev/zero", "huge.png").wantExit(2, "not a regular file")
	sh.start("diff", "huge.png", "huge.png").wantExit(2, "over the limit of 320 MiB")

	sh.start("step", "1e10").wantExit(2, "at most 1000000000")
	sh.start("input", "D", "-d", "1e30").wantExit(2, "whole number")
	sh.start("watch", "x", "--ticks", "1e9").wantExit(2, "limit of 100000 samples")
	sh.start("video", "a.gif", "--ticks", "1e7").wantExit(2, "at most 1000000")
	sh.start("resize", "99999x99999").wantExit(2, "from 1 to 8192")
	sh.start("state", "--depth", "1e6").wantExit(2, "at most 1000")
	sh.start("test", "--seeds", "1-999999999999").wantExit(2, "limit of 100000 seeds")
	for i := range 200 {
		sh.write(fmt.Sprintf("many/%d.pilot.json", i), "{}")
	}
	sh.start("test", "--list", "--seeds", "1-100000", "many").wantExit(2, "limit of 500000 tests")
	sh.start("test", "--jobs", "99999").wantExit(2, "at most 1024")
	sh.start("screenshot", "--scale", "256").wantExit(1, "limit of 67 million pixels")

	// The condition would visit 30,000 cubed elements.
	sh.start("set", "trace", "["+strings.Repeat(`"",`, 29_999)+`""]`).wantExit(0)
	sh.start("expect", "any(trace,any(trace,any(trace,false)))").wantExit(1, "limit of 20 million elements")
}

// checkLimitsOfRequests writes to the game's socket itself, since the command would refuse to send these requests.
func checkLimitsOfRequests(t *testing.T, socket string) {
	conn := must(net.Dial("unix", socket))(t)
	defer func() { _ = conn.Close() }()
	replies := bufio.NewReader(conn)
	wantRefused := func(request, message string) {
		t.Helper()
		must(io.WriteString(conn, request+"\n"))(t)
		reply := must(replies.ReadString('\n'))(t)
		if !strings.Contains(reply, message) || len(reply) > 100_000 {
			t.Errorf("want %q; got %d bytes: %.300s", message, len(reply), reply)
		}
	}
	manyFields := strings.Repeat(`"":0,`, mostValues) + `"":0`
	manyNumbers := strings.Repeat(`0,`, mostValues) + `0`
	manyStrings := strings.Repeat(`"",`, mostValues) + `""`
	tooManyValues := strings.Repeat(`{},`, mostBytes/3) + `0`
	wantRefused(`"`+strings.Repeat("x", 4*mostBytes), "over the limit of 16 MiB")
	wantRefused(strings.Repeat("[", mostBytes), "exceeded max depth")
	wantRefused(`{"id": 1, "method": "`+strings.Repeat("x", mostBytes)+`"}`, "unknown method")
	wantRefused(`{"id": 1, "method": "ping", "params": {`+manyFields+`}}`, "has no field")
	wantRefused(`{"id": 1, "method": "timeline", "params": {"events": [`+manyNumbers+`]}}`, "event 1")
	wantRefused(`{"id": 1, "method": "drop", "params": {"path": [`+manyStrings+`]}}`, "limit of 1000")
	wantRefused(`{"id": 1, "method": "set", "params": {"path": "trace", "value": [`+tooManyValues+`]}}`,
		"2 million values")
}
