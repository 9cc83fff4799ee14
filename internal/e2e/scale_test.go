package e2e

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// workload is a command whose cost depends on a size.
type workload struct {
	name string
	size int
	// prepare readies the shell and its paused probe for a size, and returns the arguments of the command to measure.
	prepare func(sh *shell, n int) []string
}

var workloads = []workload{
	{name: "check steps", size: 10_000, prepare: prepareCheck},
	{name: "play steps", size: 2000, prepare: prepareSteps},
	{name: "ticks", size: 36_000, prepare: prepareTicks},
	{name: "timeline events", size: 10_000, prepare: prepareTimeline},
	{name: "dump inputs", size: 10_000, prepare: prepareDump},
	{name: "rewind inputs", size: 10_000, prepare: prepareRewind},
	{name: "read elements", size: 20_000, prepare: prepareLongList},
	{name: "log lines", size: 10_000, prepare: prepareLogs},
	{name: "screenshot pixels", size: 2_000_000, prepare: prepareScreenshot},
	{name: "video ticks", size: 600, prepare: prepareVideo},
}

// BenchmarkScale gives the command work of some size, and then ten times as much. It
// reports the peak memory of the command and of the game beside the time.
func BenchmarkScale(b *testing.B) {
	for _, work := range workloads {
		for _, n := range []int{work.size, 10 * work.size} {
			b.Run(fmt.Sprint(work.name, "=", n), func(b *testing.B) {
				for b.Loop() {
					measureWorkload(b, work, n)
				}
			})
		}
	}
}

// measureWorkload runs a workload on a new game, with the timer on for the one command alone.
func measureWorkload(b *testing.B, work workload, n int) {
	b.StopTimer()
	defer b.StartTimer()
	sh := newShell(b)
	sh.launch(gameBinary(b, newestEngine(b), "probe"))
	args := work.prepare(sh, n)

	// The kernel starts a child's peak from its parent's, so the command is started by time, which is small.
	peakFile := sh.path("peak")
	timed := *sh
	timed.command = append([]string{"time", "--format=%M", "--output=" + peakFile}, sh.command...)
	b.StartTimer()
	timed.start(args...).wantExit(0)
	b.StopTimer()

	reportKiB(b, readFile(b, peakFile), "command-MiB")
	reportKiB(b, peakKiBOfGame(b, sh), "game-MiB")
	sh.start("exit").wantExit(0)
}

func peakKiBOfGame(b *testing.B, sh *shell) string {
	// A rewind changes the pid, so the one from the launch will not do.
	out := sh.start("status", "--json").wantExit(0)
	pid := decodeJSON[struct{ PID int }](b, []byte(out)).PID
	status := readFile(b, fmt.Sprintf("/proc/%d/status", pid))
	return regexp.MustCompile(`VmHWM:\s*(\d+)`).FindStringSubmatch(status)[1]
}

// reportKiB reports a number of KiB in MiB.
func reportKiB(b *testing.B, number, unit string) {
	kib := must(strconv.ParseFloat(strings.TrimSpace(number), 64))(b)
	b.ReportMetric(kib/1024, unit)
}

// repeatJSON returns n copies of a value, with commas between them.
func repeatJSON(value string, n int) string {
	return strings.Join(slices.Repeat([]string{value}, n), ",")
}

// scriptArgs writes a script that has some steps, and returns the arguments that run it.
func scriptArgs(sh *shell, steps string) []string {
	return []string{"run", sh.write("a.json", `{"commands": [`+steps+`]}`)}
}

func prepareCheck(sh *shell, n int) []string {
	return append(prepareSteps(sh, n), "--check")
}

func prepareSteps(sh *shell, n int) []string {
	return scriptArgs(sh, repeatJSON(`{"input": {"key": "D"}}`, n))
}

func prepareTicks(_ *shell, n int) []string {
	return []string{"step", strconv.Itoa(n)}
}

func prepareTimeline(sh *shell, n int) []string {
	events := make([]string, n)
	for i := range events {
		events[i] = fmt.Sprintf(`{"at": %d, "input": {"key": "D", "duration_ticks": 1}}`, 2*i)
	}
	return scriptArgs(sh, `{"timeline": {"events": [`+strings.Join(events, ",")+`]}}`)
}

func prepareDump(sh *shell, n int) []string {
	sh.start(prepareTimeline(sh, n)...).wantExit(0)
	return []string{"replay", "--dump", "b.json"}
}

func prepareRewind(sh *shell, n int) []string {
	sh.start(prepareTimeline(sh, n)...).wantExit(0)
	return []string{"rewind", "5"}
}

func prepareLongList(sh *shell, n int) []string {
	fill := `{"set": {"path": "clicks", "value": [` + repeatJSON(`{"x": 1, "y": 2}`, n) + `]}}`
	sh.start(scriptArgs(sh, fill)...).wantExit(0)
	return []string{"state", "clicks", "--limit", "1000000"}
}

func prepareLogs(sh *shell, n int) []string {
	// Each press of F1 prints two lines.
	presses := fmt.Sprintf(`{"repeat": {"times": %d, "commands": [{"input": {"key": "F1", "duration_ticks": 1}}]}}`, n/2)
	sh.start(scriptArgs(sh, presses)...).wantExit(0)
	return []string{"logs"}
}

func prepareScreenshot(_ *shell, pixels int) []string {
	const probePixels = 160 * 120
	scale := math.Sqrt(float64(pixels) / probePixels)
	return []string{"screenshot", "a.png", "--scale", fmt.Sprint(scale)}
}

func prepareVideo(sh *shell, n int) []string {
	sh.start("input", "D", "--action", "press").wantExit(0)
	return []string{"video", "a.gif", "--ticks", strconv.Itoa(n)}
}
