package gameproc

import (
	"cmp"
	"os"
	"runtime"

	"github.com/ebipilot/ebipilot/internal/game/images"
	"github.com/ebipilot/ebipilot/internal/game/renderqueue"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/rpc"
)

// envDrop is for the benchmarks, which compare a tick with what it would cost if nothing were
// kept. With "driver" the graphics driver drops every command, and with "api" the engine drops every draw.
const envDrop = "EBIPILOT_DROP"

// envSurfaceless, set to 0, has a headless game on Linux get its graphics driver as on macOS and Windows.
const envSurfaceless = "EBIPILOT_SURFACELESS"

func wantsSystemDriver() bool { return runtime.GOOS != "linux" || os.Getenv(envSurfaceless) == "0" }

// Surfaceless reports whether the game renders on EGL's surfaceless platform.
func (p *Process) Surfaceless() bool { return p.Config.Headless && !p.SystemDriver }

// DefersRendering reports whether rendering is put off until someone looks.
func (p *Process) DefersRendering() bool {
	return p.Launched() && !p.Config.RenderAll && !p.LibraryMode
}

// NewRenderQueue returns a queue for vertices of stride floats.
func (p *Process) NewRenderQueue(device renderqueue.Device, stride int) *renderqueue.Queue {
	return renderqueue.NewQueue(renderqueue.Options{
		Device: device,
		Stride: stride,
		Dir:    cmp.Or(p.Config.BacklogDir, os.TempDir()),
		Meter:  &p.Rendering,
		Forks:  &p.Forks,

		InMemory: p.Page != nil,
	})
}

func (p *Process) readEnvDrop() {
	switch os.Getenv(envDrop) {
	case "driver":
		p.DropsAtDriver = true
	case "api":
		images.SetDiscard(images.Everything)
	}
}

// ReadDiscarded ends the process, as drawing that was discarded is about to be read. The game must
// not go on with the wrong pixels, and only playing it again can give it the right ones.
func (p *Process) ReadDiscarded() {
	if images.Discards(images.Everything) {
		return
	}
	p.Report(handoff.Event{
		Stage:   handoff.Ended,
		Message: "the game has ended, as its picture was read after the script's last look",
		Cause:   &rpc.Cause{Kind: handoff.CauseDiscarded, Tick: p.Tick()},
	})
	p.Abort()
}
