//go:build soak

package e2e

import (
	"flag"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/testkit"
)

var restores = flag.Int("restores", 1000, "how many snapshots the soak restores on each engine minor")

func TestManyRestores(t *testing.T) {
	needSnapshots(t)
	// The other tests turn Mesa's threads off, but a user's game has them.
	t.Setenv("LP_NUM_THREADS", "2")
	for _, engine := range engines(t) {
		t.Run(engine, func(t *testing.T) { checkRestores(t, engine, 20, *restores) })
	}
	noError(t, checkNoFiles(os.Getenv(rundir.EnvDir)))
	for _, process := range processesUsing(os.Getenv(rundir.EnvDir)) {
		if strings.Contains(process, "wanderer") {
			t.Errorf("still running: %s", process)
		}
	}
}

// BenchmarkSnapshots plays 40,000 ticks with a heap of 200 MB, without and with snapshots, and goes back 10.
func BenchmarkSnapshots(b *testing.B) {
	needSnapshots(b)
	game := gameBinary(b, newestEngine(b), "wanderer")
	var played, back time.Duration
	var plain, keeping int64
	for b.Loop() {
		// A test's game does nothing for going back until it has gone back.
		g := launchTarget(b, game, testkit.WithArgs("-heap", "200", "-crowd", "2000"))
		plain -= cpuTime(b, g.PID())
		played += timed(func() { noError(b, g.Step(40_000)) })
		plain += cpuTime(b, g.PID())
		noError(b, g.Shutdown())

		sh := newShell(b)
		pid := sh.launch(game, "--", "-heap", "200", "-crowd", "2000").PID
		keeping -= cpuTime(b, pid)
		sh.start("step", "40000").wantExit(0)
		keeping += cpuTime(b, pid)
		back += timed(func() { sh.start("step", "--back", "10").wantExit(0) })
		sh.start("status").wantExit(0, "the latest is of tick")
		sh.start("exit").wantExit(0)
	}
	b.ReportMetric(played.Seconds()/float64(b.N), "s-to-play")
	b.ReportMetric(100*float64(keeping-plain)/float64(plain), "%-more-CPU-for-keeping")
	b.ReportMetric(1000*back.Seconds()/float64(b.N), "ms-to-go-back")
	b.ReportMetric(100*back.Seconds()/played.Seconds(), "%-to-go-back")
}

// cpuTime returns a process's user and system time, in the kernel's ticks.
func cpuTime(b *testing.B, pid int) int64 {
	const userField, systemField = 11, 12
	_, afterName, _ := strings.Cut(string(must(os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid)))(b)), ") ")
	fields := strings.Fields(afterName)
	return must(strconv.ParseInt(fields[userField], 10, 64))(b) + must(strconv.ParseInt(fields[systemField], 10, 64))(b)
}

func timed(work func()) time.Duration {
	start := time.Now()
	work()
	return time.Since(start)
}
