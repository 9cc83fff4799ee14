package history

import (
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/rpc"
)

// drawPlanner works out the steps that give a fresh game its Draws on the same ticks. While Draw
// is skipped, those depend on who looked, and a script has none of the looks.
type drawPlanner struct {
	// atLaunch is the launch option, and skipping the game's setting at this point of the journal.
	atLaunch, skipping bool
	// scriptSkips is the setting after the steps so far.
	scriptSkips bool
	// looked has the ticks that a script draws by turning skipping off.
	looked map[int64]bool
}

func newDrawPlanner(j journal.Journal, skipDraw bool) drawPlanner {
	p := drawPlanner{atLaunch: skipDraw, skipping: skipDraw, scriptSkips: skipDraw, looked: map[int64]bool{}}
	lastCall := int64(-1)
	for _, entry := range j.Entries {
		if entry.Call != nil {
			lastCall = entry.Tick
		}
		// A late Draw is as good as one in its tick, unless a call has changed the game in between.
		if entry.Draw || (entry.LateDraw && lastCall != entry.Tick) {
			p.looked[entry.Tick] = true
		}
	}
	return p
}

// before adds the step, if one is needed, for the tick that follows once some ticks have run.
func (p *drawPlanner) before(d *differ, tick int64) {
	skips := p.skipping && !p.looked[tick+1]
	if skips == p.scriptSkips {
		return
	}
	p.scriptSkips = skips
	step := rpc.SkipDraw{Set: "off"}
	if skips {
		step.Set = "on"
	}
	d.addAt(max(tick, firstTick), step)
}

// lateDraw adds a step that looks, for a late Draw that the script would otherwise lack.
func (p *drawPlanner) lateDraw(d *differ, tick int64) {
	if p.scriptSkips {
		d.addAt(tick, rpc.Text{})
	}
}
