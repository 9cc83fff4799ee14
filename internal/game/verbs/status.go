package verbs

import (
	"runtime"
	"slices"
	"time"

	"github.com/ebipilot/ebipilot/internal/game/gameproc"
	"github.com/ebipilot/ebipilot/internal/game/watchdog"
	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/bridge"
	"github.com/ebipilot/ebipilot/rpc"
)

// These verbs are answered outside the game loop, so they work when it is stuck.
func init() {
	on(ping)
	on(status)
	on(version)
	on(exit)
}

// stallTimeout returns how long one call into the game may last before these verbs call it a stall.
func stallTimeout(r request) time.Duration { return min(r.caller.Deadline, watchdog.StallTimeout) }

func ping(g *Game, r request, _ rpc.Ping) (rpc.PingResult, error) {
	if returned := g.Loop.Watchdog().AwaitReturn(stallTimeout(r)); !returned {
		return rpc.PingResult{}, g.Loop.Stall(0)
	}
	if err := g.Loop.Tasks().Err(); err != nil {
		return rpc.PingResult{}, err
	}
	if err := g.Loop.CanTick(); err != nil {
		return rpc.PingResult{}, err
	}
	return rpc.PingResult{Reply: g.reply(), OK: true, Version: protocol.Release}, nil
}

func version(g *Game, _ request, _ rpc.Version) (rpc.VersionResult, error) {
	return rpc.VersionResult{
		Reply:    g.reply(),
		Version:  protocol.Release,
		Protocol: protocol.Version,
		Engine:   gameproc.EngineVersion(),
	}, nil
}

func exit(g *Game, r request, _ rpc.Exit) (rpc.ExitResult, error) {
	g.Exit(r.caller.Deadline)
	return rpc.ExitResult{Ack: g.ack(), PID: g.Process.PID()}, nil
}

func status(g *Game, r request, _ rpc.Status) (rpc.StatusResult, error) {
	process := g.Process
	description := g.Engine.Describe()
	s := rpc.StatusResult{
		Reply:          g.reply(),
		PID:            g.Process.PID(),
		Name:           process.Config.Name,
		Socket:         g.Socket.Path(),
		Paused:         g.Loop.Paused(),
		TPS:            g.Engine.TPS(),
		Speed:          g.Loop.Speed(),
		Render:         "all",
		SkipDraw:       g.Loop.Skipping(),
		Sandbox:        process.Config.Sandbox,
		Mode:           process.Mode.Get().String(),
		Headless:       process.Config.Headless && !process.LibraryMode,
		LibraryMode:    process.LibraryMode,
		Renderer:       description.Renderer,
		Screen:         sizeOf(description.Screen),
		Window:         sizeOf(description.Window),
		Engine:         gameproc.EngineVersion(),
		Version:        protocol.Release,
		OS:             runtime.GOOS,
		Arch:           runtime.GOARCH,
		Go:             runtime.Version(),
		FreeGoroutines: process.Runtime.Freed(),
		Used:           process.Runtime.Used(),
		Snapshots:      process.Snapshots(),
		OwnerSocket:    process.Config.Control,
	}
	if process.DefersRendering() {
		s.Render = "observed"
	}
	if stats := g.Engine.RenderStats(); stats.FramesToDo > 0 {
		s.Rendering = &rpc.Progress{Done: stats.FramesDone, Total: stats.FramesToDo}
	}
	if process.Page != nil {
		s.Browser = process.Page.Browser
		s.Device = process.Config.Device
		s.Unavailable = bridge.Unavailable()
	}
	untested := gameproc.Untested()
	s.Patches = untested.Patches
	for _, part := range untested.LeftOut {
		s.LeftOut = append(s.LeftOut, part.Name)
	}
	addControlled(&s, g)
	addPhase(&s, g, stallTimeout(r))
	return s, nil
}

// addControlled sorts what could differ from run to run by whether it can.
func addControlled(s *rpc.StatusResult, g *Game) {
	seeded := g.Process.Runtime.Current()
	if seeded.Random {
		s.Seed = &seeded.Seed
	}
	s.Controlled = []string{}
	s.Uncontrolled = []string{}
	add := func(source string, repeats bool) {
		if repeats {
			s.Controlled = append(s.Controlled, source)
		} else {
			s.Uncontrolled = append(s.Uncontrolled, source)
		}
	}
	add("math/rand", seeded.Random)
	add("crypto/rand", seeded.Crypto)
	add("map order", seeded.Random)
	add("time", seeded.Clock)
	add("ActualFPS", g.Loop.Drives() && !g.Process.LibraryMode)
	add("sound", g.Process.HasSoundDevice() && !slices.Contains(s.LeftOut, protocol.AudioPart))
}

func addPhase(s *rpc.StatusResult, g *Game, stallTimeout time.Duration) {
	problem := g.Loop.Crash()
	switch {
	case problem != nil:
		s.Phase = rpc.Crashed
	case g.Loop.Watchdog().Stuck(stallTimeout):
		s.Phase = rpc.Stalled
		problem = g.Loop.Stall(0)
	case s.Paused:
		s.Phase = rpc.Paused
	default:
		s.Phase = rpc.Running
	}
	if problem != nil {
		s.Problem = problem.Message
		s.Stack = problem.Stack
		s.Cause = problem.Cause
	}
}
