package agent

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"time"

	"github.com/ebipilot/ebipilot/internal/game/film"
	"github.com/ebipilot/ebipilot/internal/protocol/picture"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// These are in MiB.
const (
	defaultFramesBudget = 64
	videoBudget         = 1024
)

func init() {
	on((*Agent).video)
	on((*Agent).frames)
}

// rolling is the buffer of the latest frames. It belongs to the game loop.
type rolling struct {
	*film.Reel
	from, every int64
}

// due reports whether there is a buffer, and it keeps this tick.
func (r *rolling) due(tick int64) bool { return r != nil && (tick-r.from)%r.every == 0 }

// shoot adds the last tick's picture to a reel.
func (a *Agent) shoot(reel *film.Reel, p *image.RGBA) {
	reel.Add(film.Frame{Tick: a.tick.Load(), At: a.age.elapsed(), Length: time.Second / time.Duration(a.ticksPerSecond())}, p)
}

func (a *Agent) video(c caller, p rpc.Video) (rpc.FilmResult, error) {
	output := film.Output{Path: p.Output, Framing: picture.Framing{Scale: p.Scale, MaxSize: p.MaxSize}}
	if err := output.Check(); err != nil {
		return rpc.FilmResult{}, err
	}
	every, reel := cmp.Or(p.Every, output.Every(p.Ticks)), film.NewReel(videoBudget<<20)
	reply, err := a.perform(c, &task{looks: true, poll: func(ticks int64) (bool, error) {
		// Counting from the end keeps the last tick.
		if ticks == 0 || (p.Ticks-ticks)%every != 0 {
			return false, nil
		}
		part, err := picture.Crop(a.engine.Screen(p.Stage == "final"), p.Region.Bounds())
		if err != nil {
			return false, err
		}
		if a.shoot(reel, part); reel.Dropped() {
			return false, fmt.Errorf("the frames take more than %d MiB after %s; raise every, or film a region or fewer ticks", videoBudget, words.Count(ticks, "tick"))
		}
		return ticks == p.Ticks, nil
	}})
	if err != nil {
		return rpc.FilmResult{}, err
	}
	r, err := output.Save(reel.Frames())
	r.Reply = reply
	return r, err
}

var errNoFrames = errors.New(`no frames are kept; "ebipilot frames start" keeps them from now on, and "ebipilot rewind" goes back for earlier ones`)

func (a *Agent) frames(c caller, p rpc.Frames) (rpc.FilmResult, error) {
	var frames []film.Frame
	var r rpc.FilmResult
	reply, err := a.perform(c, &task{looks: p.Action == "start", poll: func(int64) (bool, error) {
		switch p.Action {
		case "start":
			a.rolling = &rolling{film.NewReel(cmp.Or(p.BudgetMB, defaultFramesBudget) << 20), a.tick.Load(), max(p.Every, 1)}
			a.shoot(a.rolling.Reel, a.engine.Screen(false))
		case "stop":
			a.rolling = nil
		}
		if a.rolling != nil {
			frames = a.rolling.Frames()
			r = film.Describe(frames, a.rolling.Size())
		}
		return true, nil
	}})
	switch {
	case err != nil:
		return rpc.FilmResult{}, err
	case p.Action == "save" && frames == nil:
		return r, errNoFrames
	case p.Action == "save":
		r, err = film.SaveLatest(frames, p)
	}
	r.Reply, r.Keeping = reply, frames != nil
	return r, err
}
