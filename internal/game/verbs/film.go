package verbs

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"time"

	"github.com/ebipilot/ebipilot/internal/game/film"
	"github.com/ebipilot/ebipilot/internal/game/loop"
	"github.com/ebipilot/ebipilot/internal/protocol/picture"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	defaultFramesBudgetMiB = 64
	videoBudgetMiB         = 1024
)

var errNoFrames = errors.New(`no frames are kept; "ebipilot frames start" keeps them from now on, ` +
	`and "ebipilot rewind" goes back for earlier ones`)

func init() {
	on(video)
	on(frames)
}

// FrameBuffer keeps the latest pictures once the verb frames has started it. The zero
// value keeps none. It belongs to the game loop.
type FrameBuffer struct {
	// reel is nil while no pictures are kept.
	reel *film.Reel
	// firstTick is kept, and from there one tick in each interval.
	firstTick int64
	interval  int64
}

// Due reports whether the buffer is to have this tick's picture.
func (b *FrameBuffer) Due(tick int64) bool {
	return b.reel != nil && (tick-b.firstTick)%b.interval == 0
}

// Add keeps the picture of the tick that has just run. Call it only when one is due.
func (b *FrameBuffer) Add(gameLoop *loop.Loop, screen *image.RGBA) {
	b.reel.Add(lastFrame(gameLoop), screen)
}

// lastFrame returns where the last tick's picture lies in a film.
func lastFrame(gameLoop *loop.Loop) film.Frame {
	return film.Frame{
		Tick:   gameLoop.Tick(),
		At:     gameLoop.GameTime(),
		Length: time.Second / time.Duration(gameLoop.TicksPerSecond()),
	}
}

// keptFrames is read on the game loop, so that a film can be saved off it.
type keptFrames struct {
	reply rpc.Reply
	// frames is nil if none are kept.
	frames      []film.Frame
	description rpc.FilmResult
}

func frames(g *Game, r request, p rpc.Frames) (rpc.FilmResult, error) {
	r.looks = p.Action == "start"
	kept, err := read(g, r, func() (keptFrames, error) { return operateFrameBuffer(g, p), nil })
	if err != nil {
		return rpc.FilmResult{}, err
	}
	result := kept.description
	if p.Action == "save" {
		if kept.frames == nil {
			return rpc.FilmResult{}, errNoFrames
		}
		g.Process.Page.Work(func() { result, err = film.SaveLatest(g.Process.Files, kept.frames, p) })
	}
	result.Reply = kept.reply
	result.Keeping = kept.frames != nil
	return result, err
}

// operateFrameBuffer starts or stops the buffer if p says so, and returns what it then has.
func operateFrameBuffer(g *Game, p rpc.Frames) keptFrames {
	switch p.Action {
	case "start":
		budgetMiB := cmp.Or(p.BudgetMB, defaultFramesBudgetMiB)
		*g.Frames = FrameBuffer{
			reel:      film.NewReel(budgetMiB << 20),
			firstTick: g.Loop.Tick(),
			interval:  max(p.Every, 1),
		}
		g.Frames.Add(g.Loop, g.Engine.Screen(false))
	case "stop":
		*g.Frames = FrameBuffer{}
	}
	kept := keptFrames{reply: g.reply()}
	if reel := g.Frames.reel; reel != nil {
		kept.frames = reel.Frames()
		kept.description = film.Describe(kept.frames, reel.Size())
	}
	return kept
}

func video(g *Game, r request, p rpc.Video) (rpc.FilmResult, error) {
	output := film.Output{Path: p.Output, Framing: picture.Framing{Scale: p.Scale, MaxSize: p.MaxSize}}
	if err := output.Check(); err != nil {
		return rpc.FilmResult{}, err
	}
	interval := cmp.Or(p.Every, output.Every(p.Ticks))
	reel := film.NewReel(videoBudgetMiB << 20)
	poll := func(ticks int64) (bool, error) {
		// Counting from the end keeps the last tick.
		if ticks == 0 || (p.Ticks-ticks)%interval != 0 {
			return false, nil
		}
		part, err := picture.Crop(g.Engine.Screen(p.Stage == "final"), p.Region.Bounds())
		if err != nil {
			return false, err
		}
		reel.Add(lastFrame(g.Loop), part)
		if reel.Dropped() {
			return false, videoTooLarge(ticks)
		}
		return ticks == p.Ticks, nil
	}
	r.looks = true
	reply, err := await(g, r, poll, g.reply)
	if err != nil {
		return rpc.FilmResult{}, err
	}
	var result rpc.FilmResult
	g.Process.Page.Work(func() { result, err = output.Save(g.Process.Files, reel.Frames()) })
	result.Reply = reply
	return result, err
}

func videoTooLarge(ticks int64) error {
	const advice = "raise every, or film a region or fewer ticks"
	return fmt.Errorf("the frames take more than %d MiB after %s; %s", videoBudgetMiB, words.Count(ticks, "tick"), advice)
}
