package gestures

import (
	"slices"

	"github.com/ebipilot/ebipilot/inputmode"
	"github.com/ebipilot/ebipilot/internal/protocol/hostfiles"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
	"github.com/ebipilot/ebipilot/rpc"
)

// ErrPassthrough is why a gesture cannot run while the game sees only real input.
var ErrPassthrough = rpc.Errorf(rpc.KindRefused,
	`the game is in Passthrough mode, so it sees only real input; "ebipilot mode InjectionFallback" changes that`)

var errReleased = rpc.Errorf(rpc.KindRefused, "release_all cut this input short")

// Recording is told for whom the devices are being worked.
type Recording interface {
	// SetUnrecorded says whether what follows is left out, and returns the former setting.
	SetUnrecorded(unrecorded bool) (former bool)
	// AddAim notes what an input landed on.
	AddAim(journal.Aim)
}

// Player carries on the gestures that are under way. It belongs to the game loop.
type Player struct {
	// Root is where the paths start in a coordinate that is an expression.
	Root any
	// Files has the files that can be dropped.
	Files hostfiles.Files

	devices   *virtual.Devices
	recording Recording
	screen    *Screen

	playing []*Gesture
	// unawaitedFailure is the failure, in this tick, of a timeline that nobody waits for.
	unawaitedFailure error
	lastInput        *virtual.Snapshot
	// personClicks is true if a person's left button went down in lastInput.
	personClicks bool
	// expectsPerson is true if the next press of the left button is a person's, even if it is injected.
	expectsPerson bool
	lastWheel     rpc.XY
}

// NewPlayer returns a player with no gesture under way.
func NewPlayer(devices *virtual.Devices, recording Recording, screen *Screen) *Player {
	return &Player{
		devices:   devices,
		recording: recording,
		screen:    screen,
		lastInput: &virtual.Snapshot{},
	}
}

// Devices returns the devices that the player works.
func (p *Player) Devices() *virtual.Devices { return p.devices }

// LastInput returns what the game saw in the last tick.
func (p *Player) LastInput() *virtual.Snapshot { return p.lastInput }

// LastWheel returns the last injected turn of the wheel.
func (p *Player) LastWheel() rpc.XY { return p.lastWheel }

// Busy reports whether a gesture is under way.
func (p *Player) Busy() bool { return len(p.playing) > 0 }

// Looks reports whether a gesture that is under way reads the screen.
func (p *Player) Looks() bool {
	return slices.ContainsFunc(p.playing, func(g *Gesture) bool { return g.Looks })
}

// Start begins g, and has the ticks to come carry it on.
func (p *Player) Start(g *Gesture) error {
	former := p.recording.SetUnrecorded(g.Unrecorded)
	defer p.recording.SetUnrecorded(former)
	if err := g.Begin(); err != nil {
		return err
	}
	p.playing = append(p.playing, g)
	return nil
}

// Cut ends g early, and undoes it.
func (p *Player) Cut(g *Gesture) {
	former := p.recording.SetUnrecorded(g.Unrecorded)
	defer p.recording.SetUnrecorded(former)
	if !g.isOver() && g.Undo != nil {
		g.Undo()
	}
	g.Stop()
}

// Forget drops the gestures that are under way, and leaves the devices as they are.
func (p *Player) Forget() {
	p.playing = nil
	p.unawaitedFailure = nil
}

// Input carries on each gesture, and turns s from what the real devices did in the tick
// that is starting into what the game is to see. The player keeps s, for LastInput.
func (p *Player) Input(s *virtual.Snapshot, mode inputmode.Mode) {
	// A timeline adds to the list as it goes, so a range would miss gestures.
	for i := 0; i < len(p.playing); i++ {
		p.advance(p.playing[i], mode)
	}
	p.playing = slices.DeleteFunc(p.playing, (*Gesture).isOver)
	// An engine may give only the real button's level, and leave its edges to Merge.
	isReal := s.Buttons[leftButton]&(virtual.Down|virtual.Pressed) != 0
	p.devices.Merge(s, mode)
	isPressed := s.Buttons[leftButton]&virtual.Pressed != 0
	p.personClicks = isPressed && (isReal || p.expectsPerson)
	p.expectsPerson = p.expectsPerson && !isPressed
	p.lastInput = s
}

// advance sets up the tick that is starting for g.
func (p *Player) advance(g *Gesture, mode inputmode.Mode) {
	passthrough := mode == inputmode.Passthrough
	if passthrough {
		g.err = ErrPassthrough
	}
	// Begin has set up the first tick.
	inLaterTick := g.elapsed > 0 && !g.isOver()
	if g.err == nil && inLaterTick && g.Continue != nil {
		former := p.recording.SetUnrecorded(g.Unrecorded)
		g.err = g.Continue(g.elapsed)
		p.recording.SetUnrecorded(former)
	}
	if g.err != nil {
		p.Cut(g)
		if g.isTimeline && !g.Awaited && !passthrough {
			p.unawaitedFailure = g.err
		}
	}
	g.elapsed++
}

// TakeUnawaitedFailure returns, once, the failure of a timeline that no request waits
// for. It returns nil if there has been none.
func (p *Player) TakeUnawaitedFailure() *rpc.Error {
	if p.unawaitedFailure == nil {
		return nil
	}
	failure := withPrefix("a timeline that was started earlier failed: ", p.unawaitedFailure)
	p.unawaitedFailure = nil
	return failure
}

// withPrefix returns a copy of err, of the same kind, whose message starts with prefix.
func withPrefix(prefix string, err error) *rpc.Error {
	failure := *rpc.AsError(err, rpc.KindRefused)
	failure.Message = prefix + failure.Message
	return &failure
}

func init() {
	Define(releaseAll, func(p rpc.ReleaseAll) bool { return p.Async })
}

func releaseAll(player *Player, _ rpc.ReleaseAll) *Gesture {
	return instant(func() {
		for _, g := range player.playing {
			if g.isTimeline {
				continue
			}
			// A gesture in its last tick has nothing left to do but let go, so it has not failed.
			if g.Awaited && g.elapsed < g.Ticks-1 {
				g.err = errReleased
			}
			player.Cut(g)
		}
		player.devices.ReleaseAll()
	})
}
