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

// withoutRace gives the world a command that has no race detector, whose memory is then its own.
func (w *shell) withoutRace() {
	w.command = []string{filepath.Join(w.t.TempDir(), "ebipilot")}
	run(w.t, checkout, nil, "go", "build", "-o", w.command[0], "./cmd/ebipilot")
}

// The command and the game each have 1 GiB, and would die of more.
func TestLimitsHoldUnderACapOnMemory(t *testing.T) {
	t.Parallel()
	w := newShell(t)
	w.withoutRace()
	w.command = append([]string{"prlimit", fmt.Sprint("--data=", 1<<30)}, w.command...)
	game := w.launch("--env", "LP_NUM_THREADS=2", gameBinary(t, newestEngine(t), "probe"))

	const full, many = wire.MaxRequest - 100, wire.MaxValues - 100
	steps := func(step string) string {
		return `{"commands": [` + strings.Repeat(step+",", full/(len(step)+1)) + "]}"
	}
	for says, text := range map[string]string{
		"over the limit of 16 MiB":    strings.Repeat(" ", 17<<20),
		"nested more than 200 levels": strings.Repeat("[", full),
		"limit of 2 million values":   steps("0"),
		"a step needs a verb":         steps("{}               "),
		"unknown key":                 `{"commands": [{"input": {"key": "` + strings.Repeat("x", full) + `"}}]}`,
		"over the limit of 16 KiB":    `{"commands": [{"expect": {"condition": "state:a:` + strings.Repeat("<", full) + `"}}]}`,
		"over the limit of 100000":    `{"commands": [{"type": {"text": "` + strings.Repeat("x", full) + `"}}]}`,
		"over the limit of 1000":      `{"commands": [{"watch": {"path": [` + strings.Repeat(`"x",`, 1e6) + `]}}]}`,
	} {
		if out := w.start("run", w.write("script.json", text)).wantExit(2, "script.json:1:", says); len(out) > 20_000 {
			t.Errorf("the error for %q has %d bytes", says, len(out))
		}
	}
	w.start("run", "--check", w.write("script.json", steps(`{"input": {"key": "Space", "duration_ticks": 1}}`))).wantExit(0, "valid")

	noError(t, os.Truncate(w.write("huge.png", ""), 1<<32))
	w.start("set", "trace", "["+strings.Repeat(`"",`, 29_999)+`""]`).wantExit(0)
	for _, c := range []struct {
		code          int
		command, says string
	}{
		{2, "run /dev/zero", "over the limit of 16 MiB"},
		{2, "diff /dev/zero huge.png", "not a regular file"},
		{2, "diff huge.png huge.png", "over the limit of 320 MiB"},
		{2, "step 1e10", "at most 1000000000"},
		{2, "input D -d 1e30", "whole number"},
		{2, "watch x --ticks 1e9", "limit of 100000 samples"},
		{2, "video a.gif --ticks 1e7", "at most 1000000"},
		{2, "resize 99999x99999", "from 1 to 8192"},
		{2, "state --depth 1e6", "at most 1000"},
		{2, "test --seeds 1-999999999999", "limit of 100000 seeds"},
		{2, "test --jobs 99999", "at most 1024"},
		{1, "screenshot --scale 256", "limit of 67 million pixels"},
		{1, "expect any(trace,any(trace,any(trace,false)))", "limit of 20 million elements"},
	} {
		w.start(strings.Fields(c.command)...).wantExit(c.code, c.says)
	}

	conn := must(net.Dial("unix", game.Socket))(t)
	defer func() { _ = conn.Close() }()
	replies := bufio.NewReader(conn)
	for says, request := range map[string]string{
		"over the limit of 16 MiB": `"` + strings.Repeat("x", 4*full),
		"exceeded max depth":       strings.Repeat("[", full),
		"unknown method":           `{"id": 1, "method": "` + strings.Repeat("x", full) + `"}`,
		"has no field":             `{"id": 1, "method": "ping", "params": {` + strings.Repeat(`"":0,`, many) + `"":0}}`,
		"event 1":                  `{"id": 1, "method": "timeline", "params": {"events": [` + strings.Repeat(`0,`, many) + `0]}}`,
		"limit of 1000":            `{"id": 1, "method": "drop", "params": {"path": [` + strings.Repeat(`"",`, many) + `""]}}`,
		"2 million values":         `{"id": 1, "method": "set", "params": {"path": "trace", "value": [` + strings.Repeat(`{},`, full/3) + `0]}}`,
	} {
		must(io.WriteString(conn, request+"\n"))(t)
		if reply := must(replies.ReadString('\n'))(t); !strings.Contains(reply, says) || len(reply) > 100_000 {
			t.Errorf("want %q; got %d bytes: %.300s", says, len(reply), reply)
		}
	}
	w.start("expect", "updates == 1 && len(trace) == 30000").wantExit(0)
	w.start("exit").wantExit(0)
	w.wantNoLeftovers()
}
