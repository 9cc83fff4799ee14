package testkit

import (
	"strconv"

	"github.com/ebipilot/ebipilot/internal/protocol/statetree"
	"github.com/ebipilot/ebipilot/rpc"
)

// Reset starts the game afresh, as a new process.
func (g *Game) Reset() error { return do(g, rpc.Restart{}) }

// Checkpoint names this moment for [Game.Rewind].
func (g *Game) Checkpoint(name string) error {
	if name == "" {
		return rpc.Errorf(rpc.KindUsage, "a checkpoint needs a name")
	}
	return do(g, rpc.Checkpoint{Name: name})
}

// Rewind goes back to a checkpoint, by restoring a snapshot or replaying
// the input. It returns an error if the state is then not what it was.
// Values that could not be read are named in the test's log.
func (g *Game) Rewind(name string) error { return g.rewind(rpc.Rewind{To: name}) }

// RewindUntil is [Game.Rewind] for the latest earlier tick at which a condition held.
func (g *Game) RewindUntil(condition string) error { return g.rewind(rpc.Rewind{Until: condition}) }

// StepBack goes back by some ticks.
func (g *Game) StepBack(ticks int64) error { return do(g, rpc.Step{Back: ticks}) }

func (g *Game) rewind(p rpc.Rewind) error {
	p.Ignore = g.verification.Ignore
	p.Only = g.verification.Only
	result, err := call(g, p)
	logCaveats(g.t, "Rewind", statetree.Caveats(result.Noted, result.Uncompared))
	return err
}

// RewindToTick is [Game.Rewind] for the moment that a tick had run.
func (g *Game) RewindToTick(tick int64) error { return g.Rewind(strconv.FormatInt(tick, 10)) }

// Why finds the tick and the line that last changed the value at a state path. It does not move the game.
func (g *Game) Why(path string) (rpc.WhyResult, error) { return call(g, rpc.Why{Path: path}) }

// WhyPixel lists the last tick's draws that reached a pixel of the screen. It does not move the game.
func (g *Game) WhyPixel(x, y int) (rpc.WhyResult, error) {
	return call(g, rpc.Why{Pixel: &rpc.Point{X: x, Y: y}})
}

// SaveRecording writes the input so far as a script that launches the game and
// plays the same run. It also works once the game has crashed.
func (g *Game) SaveRecording(path string) error {
	recording, err := g.session.Recording(g.ctx)
	if err != nil {
		return err
	}
	_, err = recording.Save(path, 1)
	return err
}
