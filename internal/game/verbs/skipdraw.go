package verbs

import "github.com/ebipilot/ebipilot/rpc"

var skipDrawChange = changeOf(applySkipDraw)

func init() { onRecorded(skipDrawChange, skipDraw) }

func skipDraw(g *Game, r request, p rpc.SkipDraw) (rpc.SkipDrawResult, error) {
	return read(g, r, func() (rpc.SkipDrawResult, error) {
		if p.Set != "" {
			if _, err := skipDrawChange.commit(g, r, p); err != nil {
				return rpc.SkipDrawResult{}, err
			}
		}
		return rpc.SkipDrawResult{Reply: g.reply(), SkipDraw: g.Loop.Skipping()}, nil
	})
}

func applySkipDraw(g *Game, p rpc.SkipDraw) error {
	// A trace has every tick's picture, whatever the script says.
	if g.Process.Trace == nil {
		g.Loop.SetSkipping(p.Set == "on")
	}
	return nil
}
