package e2e

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// BenchmarkScale gives the command work of some size, and then ten times as much. It
// reports the peak memory of the command and of the game beside the time.
func BenchmarkScale(b *testing.B) {
	list := func(item string, n int) string { return strings.TrimSuffix(strings.Repeat(item+",", n), ",") }
	play := func(w *shell, steps string) []string {
		return []string{"run", w.write("a.json", `{"commands": [`+steps+`]}`)}
	}
	taps := func(w *shell, n int) []string {
		events := make([]string, n)
		for i := range events {
			events[i] = fmt.Sprintf(`{"at": %d, "input": {"key": "D", "duration_ticks": 1}}`, 2*i)
		}
		return play(w, `{"timeline": {"events": [`+strings.Join(events, ",")+`]}}`)
	}
	after := func(first func(*shell, int) []string, then ...string) func(*shell, int) []string {
		return func(w *shell, n int) []string {
			w.start(first(w, n)...).wantExit(0)
			return then
		}
	}
	fill := func(w *shell, n int) []string {
		return play(w, `{"set": {"path": "clicks", "value": [`+list(`{"x": 1, "y": 2}`, n)+`]}}`)
	}
	for _, c := range []struct {
		name string
		size int
		// prepare returns the command to measure.
		prepare func(w *shell, n int) []string
	}{
		{"check steps", 10_000, func(w *shell, n int) []string { return append(play(w, list(`{"input": {"key": "D"}}`, n)), "--check") }},
		{"play steps", 2000, func(w *shell, n int) []string { return play(w, list(`{"input": {"key": "D"}}`, n)) }},
		{"ticks", 36_000, func(_ *shell, n int) []string { return []string{"step", fmt.Sprint(n)} }},
		{"timeline events", 10_000, taps},
		{"dump inputs", 10_000, after(taps, "replay", "--dump", "b.json")},
		{"rewind inputs", 10_000, after(taps, "rewind", "5")},
		{"read elements", 20_000, after(fill, "state", "clicks", "--limit", "1000000")},
		{"log lines", 10_000, after(func(w *shell, n int) []string {
			return play(w, fmt.Sprintf(`{"repeat": {"times": %d, "commands": [{"input": {"key": "F1", "duration_ticks": 1}}]}}`, n/2))
		}, "logs")},
		{"screenshot pixels", 2_000_000, func(_ *shell, n int) []string {
			return []string{"screenshot", "a.png", "--scale", fmt.Sprint(math.Sqrt(float64(n) / (160 * 120)))}
		}},
		{"video ticks", 600, func(w *shell, n int) []string {
			w.start("input", "D", "--action", "press").wantExit(0)
			return []string{"video", "a.gif", "--ticks", fmt.Sprint(n)}
		}},
	} {
		for _, n := range []int{c.size, 10 * c.size} {
			b.Run(fmt.Sprint(c.name, "=", n), func(b *testing.B) {
				for b.Loop() {
					b.StopTimer()
					w := newShell(b)
					w.launch(gameBinary(b, newestEngine(b), "probe"))
					args, timed := c.prepare(w, n), *w
					// A child's own peak, as the kernel gives it, starts from its parent's.
					peakFile := filepath.Join(w.dir, "peak")
					timed.command = append([]string{"time", "--format=%M", "--output=" + peakFile}, w.command...)
					b.StartTimer()
					timed.start(args...).wantExit(0)
					b.StopTimer()
					pid := decodeJSON[struct{ PID int }](b, []byte(w.start("status", "--json").wantExit(0))).PID
					peak := regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(must(os.ReadFile(fmt.Sprintf("/proc/%d/status", pid)))(b))
					for unit, kib := range map[string][]byte{"command-MiB": must(os.ReadFile(peakFile))(b), "game-MiB": peak[1]} {
						b.ReportMetric(must(strconv.ParseFloat(strings.TrimSpace(string(kib)), 64))(b)/1024, unit)
					}
					w.start("exit").wantExit(0)
					b.StartTimer()
				}
			})
		}
	}
}
