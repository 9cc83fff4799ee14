package verbs

import (
	"github.com/ebipilot/ebipilot/internal/game/images"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
)

func init() { on(discard) }

// Discarder has a game throw its drawing away once nothing will look at it. It belongs to the game loop.
type Discarder struct {
	// level is what is to be discarded from the tick start on.
	level images.Discard
	start int64
	// reads is how often pixels had been read when that was asked for.
	reads int64
}

func discard(g *Game, r request, p catalog.Discard) (catalog.DiscardResult, error) {
	return read(g, r, func() (catalog.DiscardResult, error) {
		d := g.Discarder
		if d.level == images.Nothing {
			d.start = g.Loop.Tick() + 1 + p.After
			d.reads = g.Engine.RenderStats().Reads
		}
		d.level = images.Nothing
		if canStartOver(g) {
			d.level = discardLevels[p.Seen]
		}
		return catalog.DiscardResult{Discarded: images.Discards(images.Pixels)}, nil
	})
}

// discardLevels has what can go, by the most that will still be looked at.
var discardLevels = map[catalog.Sight]images.Discard{
	catalog.SeesNothing: images.Scene,
	catalog.SeesScene:   images.Pixels,
	catalog.SeesPixels:  images.Nothing,
}

// canStartOver reports whether the game could be played again to get its pixels, with the
// same result and with no harm done.
func canStartOver(g *Game) bool {
	process := g.Process
	seeded := process.Runtime.Current()
	used := process.Runtime.Used()
	repeats := seeded.Random && seeded.Clock && seeded.Files && used != nil && len(used.Network) == 0
	unseen := process.Config.Headless && process.DefersRendering() && process.Config.Trace == ""
	return repeats && unseen && !g.Loop.Paced()
}

// StartTick starts to discard, if the tick has come.
func (d *Discarder) StartTick(g *Game, tick int64) {
	if d.level == images.Nothing || tick < d.start || images.Discards(d.level) {
		return
	}
	// A game that has just read pixels will again, and would then have to start over.
	readsPixels := !images.Discards(images.Pixels) && g.Engine.RenderStats().Reads != d.reads
	if readsPixels || !canStartOver(g) {
		d.level = images.Nothing
		return
	}
	images.SetDiscard(d.level)
}
