package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/trace"
	"github.com/ebipilot/ebipilot/rpc"
)

// Run is one of the runs that are verified. Each is compared with run 1, which has Draw.
type Run struct {
	Number int
	// WithoutDraw is set if Draw is called only when the script looks.
	WithoutDraw bool
	// Build is set only if run 1 is the native build, and the other is the browser's.
	Build Build
}

// Build is what a game is built for.
type Build string

// The builds, as messages name them.
const (
	Native  Build = "the native build"
	Browser Build = "the browser build"
)

func (r Run) String() string {
	switch {
	case r.Build != "":
		return string(r.Build)
	case r.WithoutDraw:
		return "the run without Draw"
	default:
		return fmt.Sprint("run ", r.Number)
	}
}

// first returns the run that r is compared with.
func (r Run) first() Run {
	if r.Build != "" {
		return Run{Number: 1, Build: Native}
	}
	return Run{Number: 1}
}

// contrast words what run 1 has and what r has.
func (r Run) contrast(first, other string) string {
	if r.Build != "" {
		return fmt.Sprintf("%s natively and %s in the browser", first, other)
	}
	if r.WithoutDraw {
		return fmt.Sprintf("%s with Draw and %s without", first, other)
	}
	return fmt.Sprintf("%s in run 1 and %s in run %d", first, other, r.Number)
}

// Difference is how a run differs from run 1 at one tick.
type Difference struct {
	Run  Run
	Tick int64
	// Earliest, unless it is 0, is an earlier tick at which the runs may first have differed.
	Earliest int64

	Changes []rpc.Change
	// Pixels has the pictures of run 1 and of Run, if they were rendered.
	Pixels [2]trace.Pixels
	// Random has how many random numbers run 1 and Run have taken, if that was compared.
	Random [2]uint64
	// Sound is set if the sound was compared, and differs.
	Sound bool
	// Parting is set if the runs no longer play the same part of the script.
	Parting *Parting
}

// Parting is where one run stopped ticking and another went on.
type Parting struct {
	Stopped Run
	// Stop is trace.AfterScript also for a run whose game has died.
	Stop trace.Stop
	// After is the last tick of the run that stopped, or 0 if that is not known.
	After int64
	// Failure is that of the run's script, if it has failed.
	Failure error
}

// Found reports whether anything differs.
func (d Difference) Found() bool {
	return d.StateDiffers() || d.PixelsDiffer() || d.RandomDiffers() || d.Sound || d.Parting != nil
}

// StateDiffers reports whether the states were compared, and differ.
func (d Difference) StateDiffers() bool { return len(d.Changes) > 0 }

// PixelsDiffer reports whether the pictures were rendered, and differ.
func (d Difference) PixelsDiffer() bool {
	return !slices.Equal(d.Pixels[0].Rows, d.Pixels[1].Rows) || len(d.Pixels[0].Columns) != len(d.Pixels[1].Columns)
}

// RandomDiffers reports whether the runs have taken different counts of random numbers.
func (d Difference) RandomDiffers() bool { return d.Random[0] != d.Random[1] }

// Failure words a difference that has been found.
func (d Difference) Failure() *rpc.Error {
	when := fmt.Sprintf("at tick %d", d.Tick)
	if d.Earliest != 0 {
		when = fmt.Sprintf("between ticks %d and %d, and replays did not narrow that down; by then", d.Earliest, d.Tick)
	}
	return d.failure(when)
}

func (d Difference) failure(when string) *rpc.Error {
	e := rpc.Errorf(rpc.KindExpectation, "%s first differs from %s %s:\n  %s",
		d.Run, d.Run.first(), when, strings.Join(d.lines(), "\n  "))
	e.Tick = d.Tick
	if len(d.Changes) > 0 {
		first := d.Changes[0]
		e.Expected = fmt.Sprintf("%s == %s", first.Path, first.Was)
		e.Actual = fmt.Sprintf("%s was %s", first.Path, first.Now)
	}
	return e
}

// SoFar words a difference whose first tick was still being looked for.
func (d Difference) SoFar() string {
	return d.failure(fmt.Sprintf("at or before tick %d", d.Tick)).Message
}

func (d Difference) lines() []string {
	var lines []string
	for _, change := range d.Changes {
		lines = append(lines, change.Path+" is "+d.Run.contrast(string(change.Was), string(change.Now)))
	}
	if d.RandomDiffers() {
		counts := d.Run.contrast(fmt.Sprint(d.Random[0]), fmt.Sprint(d.Random[1]))
		lines = append(lines, "the count of random numbers taken is "+counts)
	}
	if d.PixelsDiffer() {
		lines = append(lines, d.pictureLine())
	}
	if d.Sound {
		lines = append(lines, "the sound differs")
	}
	if d.Parting != nil {
		lines = append(lines, d.Parting.lines()...)
	}
	return lines
}

func (d Difference) pictureLine() string {
	was := d.Pixels[0]
	now := d.Pixels[1]
	if sizeOf(was) != sizeOf(now) {
		return "the picture is " + d.Run.contrast(sizeOf(was), sizeOf(now))
	}
	left, right := differingSpan(was.Columns, now.Columns)
	top, bottom := differingSpan(was.Rows, now.Rows)
	return fmt.Sprintf("pixels differ in the %dx%d box at %d,%d", right-left, bottom-top, left, top)
}

func sizeOf(p trace.Pixels) string { return fmt.Sprintf("%dx%d", len(p.Columns), len(p.Rows)) }

// differingSpan returns the first index at which two lists differ, and the one after the last.
func differingSpan(a, b []uint32) (from, to int) {
	to = len(a)
	for to > 0 && a[to-1] == b[to-1] {
		to--
	}
	for from < to && a[from] == b[from] {
		from++
	}
	return from, to
}

func (p Parting) lines() []string {
	line := p.Stopped.String() + " came to the script's next step"
	if p.Stop == trace.AfterScript {
		line = p.Stopped.String() + " ended"
	}
	if p.After != 0 {
		line += fmt.Sprintf(" at tick %d", p.After)
	}
	lines := []string{line + ", and the other went on"}
	if p.Failure != nil {
		headline, _, _ := strings.Cut(p.Failure.Error(), "\n")
		lines = append(lines, headline)
	}
	return lines
}
