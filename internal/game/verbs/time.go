package verbs

import (
	"time"

	"github.com/ebipilot/ebipilot/internal/game/loop"
	"github.com/ebipilot/ebipilot/internal/game/tasks"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
)

var tpsChange = changeOf(applyTPS)

func init() {
	on(pause)
	on(resume)
	on(pace)
	on(step)
	on(delay)
	onRecorded(tpsChange, speed)
}

func pause(g *Game, r request, _ rpc.Pause) (rpc.Ack, error) {
	return step(g, r, rpc.Step{Ticks: 0})
}

func resume(g *Game, r request, _ rpc.Resume) (rpc.Ack, error) {
	return read(g, r, func() (rpc.Ack, error) {
		err := g.Loop.Resume()
		return g.ack(), err
	})
}

func pace(g *Game, r request, _ catalog.Pace) (struct{}, error) {
	return read(g, r, func() (struct{}, error) {
		g.Loop.PaceTasks()
		return struct{}{}, nil
	})
}

func step(g *Game, r request, p rpc.Step) (rpc.Ack, error) {
	poll := func(ticks int64) (bool, error) {
		if ticks == 0 {
			startStep(g, p)
		}
		return ticks == p.Ticks, nil
	}
	return awaitTask(g, r, &tasks.Task{Poll: poll, TakesTurns: true}, g.ack)
}

// startStep pauses the game. A step that is meant to stop the game also ends the requests
// that wait for ticks, as a paused game would run those ticks at full speed.
func startStep(g *Game, p rpc.Step) {
	stopsGame := p.Ticks == 0 || !g.Loop.Paused()
	if stopsGame {
		const format = "another command paused the game at tick %d, before this one had finished"
		g.Loop.Tasks().Cancel(rpc.Errorf(rpc.KindRefused, format, g.Loop.Tick()))
	}
	g.Loop.Pause()
	g.ExpectStop(g.Loop.Tick() + p.Ticks)
}

func delay(g *Game, r request, p rpc.Delay) (rpc.Ack, error) {
	length := time.Duration(p.MS) * time.Millisecond
	var clock loop.Stopwatch
	poll := func(ticks int64) (bool, error) {
		clock.Observe(g.Loop.TicksPerSecond())
		return ticks >= p.Ticks && clock.Elapsed() >= length, nil
	}
	return await(g, r, poll, g.ack)
}

func applyTPS(g *Game, p rpc.Speed) error {
	g.Engine.SetTPS(*p.TPS)
	return nil
}

func speed(g *Game, r request, p rpc.Speed) (rpc.SpeedResult, error) {
	return read(g, r, func() (rpc.SpeedResult, error) {
		if p.TPS != nil {
			// The game cannot tell a factor, so only the TPS is journalled.
			if _, err := tpsChange.commit(g, r, rpc.Speed{TPS: p.TPS}); err != nil {
				return rpc.SpeedResult{}, err
			}
		}
		if p.Factor != nil {
			g.Loop.SetSpeed(*p.Factor)
		}
		if p.TPS != nil || p.Factor != nil {
			g.Loop.RestartPace()
		}
		return rpc.SpeedResult{Reply: g.reply(), Factor: g.Loop.Speed(), TPS: g.Engine.TPS()}, nil
	})
}
