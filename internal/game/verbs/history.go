package verbs

import (
	"github.com/ebipilot/ebipilot/internal/game/state"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/expr"
	"github.com/ebipilot/ebipilot/rpc"
)

func init() {
	on(mark)
	on(snapshot)
	on(clearRecording)
}

func mark(g *Game, r request, p catalog.Mark) (catalog.MarkResult, error) {
	if !g.Recorder.Records() {
		return catalog.MarkResult{}, errByHand
	}
	return read(g, r, func() (catalog.MarkResult, error) {
		size, err := g.Recorder.Size()
		if err != nil {
			return catalog.MarkResult{}, rpc.AsError(err, rpc.KindIO)
		}
		check := g.Recorder.HashCheck()
		result := catalog.MarkResult{
			Tick:        g.Loop.Tick(),
			Size:        size,
			Failures:    g.Recorder.Failures(),
			HashTick:    check.Tick,
			HashDiffers: check.Differs,
		}
		if p.State {
			result.State = g.Root.Whole()
		}
		if p.Hash {
			// The host has parsed these paths too, and starts no game if one is malformed.
			ignored, _ := expr.ParsePatterns(g.Process.Config.Ignore)
			result.Hash = g.Root.Hash(state.Scope{Ignore: ignored}).Game
		}
		return result, nil
	})
}

func snapshot(g *Game, r request, p catalog.Snapshot) (struct{}, error) {
	return read(g, r, func() (struct{}, error) {
		g.Snapshot(p.Checkpoint)
		return struct{}{}, nil
	})
}

func clearRecording(g *Game, r request, _ rpc.ClearRecording) (rpc.Ack, error) {
	if !g.Recorder.Records() {
		return rpc.Ack{}, errByHand
	}
	return read(g, r, func() (rpc.Ack, error) {
		if err := refuseDuringReplay(g); err != nil {
			return rpc.Ack{}, err
		}
		g.Recorder.ClearRecording()
		return g.ack(), nil
	})
}
