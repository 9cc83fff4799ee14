package verbs

import (
	"errors"
	"image"

	"github.com/ebipilot/ebipilot/internal/game/provenance"
	"github.com/ebipilot/ebipilot/internal/game/scene"
	"github.com/ebipilot/ebipilot/internal/protocol/inquiry"
	"github.com/ebipilot/ebipilot/internal/protocol/picture"
	"github.com/ebipilot/ebipilot/internal/protocol/watched"
	"github.com/ebipilot/ebipilot/rpc"
)

// This file has the private verbs by which why, or a comparison of builds, questions a replay.

// maxPixelDraws is how many of a pixel's last draws are listed.
const maxPixelDraws = 200

func init() {
	on(listChanges)
	on(locate)
	on(symbolize)
	on(pixelHistory)
	on(listTakes)
}

// Follow starts to note the changes of a subject's path, or stops if there is no subject or no path.
// Call it before a process plays any of its journal.
func (g *Game) Follow(subject *inquiry.Subject) {
	if subject == nil || subject.Path == "" {
		g.Follower = nil
		g.Loop.AfterEachPart(nil)
		return
	}
	g.Follower = provenance.NewFollower(g.Root, parsePath(subject.Path), subject.Depth, g.Loop.Tick(), func() []string {
		input := g.Gestures.LastInput()
		return provenance.DescribeInput(input, virtualPadStates(input.Pads))
	})
	g.Loop.AfterEachPart(g.Follower.Observe)
}

// TraceDraws traces the frame that is about to begin.
func (g *Game) TraceDraws(probes []inquiry.Probe) {
	var wanted []scene.Probe
	for _, probe := range probes {
		wanted = append(wanted, scene.Probe{Number: probe.Number, At: image.Point(probe.At)})
	}
	scene.Trace(wanted, g.Engine.ReadSource)
}

func listChanges(g *Game, r request, _ inquiry.Changes) (inquiry.ChangesResult, error) {
	if g.Follower == nil {
		return inquiry.ChangesResult{}, errors.New("this game follows no value")
	}
	return read(g, r, func() (inquiry.ChangesResult, error) {
		// A method that has panicked was never observed.
		if crash := g.Loop.Crash(); crash != nil {
			g.Follower.Observe(g.Loop.Tick(), crash.Cause.Callback)
		}
		return g.Follower.Changes(), nil
	})
}

func listTakes(g *Game, r request, _ inquiry.Takes) (inquiry.TakesResult, error) {
	if g.Process.Takes == nil {
		return inquiry.TakesResult{}, errors.New("this game does not note its random numbers")
	}
	return read(g, r, func() (inquiry.TakesResult, error) {
		return inquiry.TakesResult{Takers: g.Process.Takes.Takers()}, nil
	})
}

func locate(g *Game, r request, p inquiry.Locate) (watched.Route, error) {
	return read(g, r, func() (watched.Route, error) { return parsePath(p.Path).Route(g.Root, p.Lost) })
}

func symbolize(_ *Game, _ request, p inquiry.Symbolize) (inquiry.SymbolizeResult, error) {
	var result inquiry.SymbolizeResult
	for _, trap := range p.Traps {
		result.Sites = append(result.Sites, provenance.SiteOf(provenance.CallersOf(trap)))
	}
	return result, nil
}

func pixelHistory(g *Game, r request, p inquiry.Pixel) (inquiry.PixelResult, error) {
	return readPicture(g, r, func() (inquiry.PixelResult, error) {
		hits, lost := scene.PixelHistory(image.Point(p.At))
		result := inquiry.PixelResult{Earlier: max(len(hits)-maxPixelDraws, 0), Lost: lost}
		names := newImageNames(g)
		for _, hit := range hits[result.Earlier:] {
			draw := rpc.PixelDraw{
				Draw:     describeDraw(hit.Drawn, image.Rectangle{}, names),
				Depth:    hit.Depth,
				At:       rpc.Point(hit.At),
				CallSite: provenance.SiteOf(hit.Callers),
			}
			if hit.Color != nil {
				draw.Color = picture.Hex(*hit.Color)
			}
			result.Draws = append(result.Draws, draw)
			result.Probes = append(result.Probes, inquiry.Probe{Number: hit.Number, At: draw.At})
		}
		return result, nil
	})
}
