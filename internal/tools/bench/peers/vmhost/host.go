package main

import (
	"fmt"
	"net"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/exp/vmhost"
)

// One of tapKeys is tapped every tapEvery ticks. The bench command gives a game under ebipilot the same input.
const tapEvery = 20

var tapKeys = []ebiten.Key{
	ebiten.KeySpace,
	ebiten.KeyArrowLeft,
	ebiten.KeyArrowDown,
	ebiten.KeyArrowRight,
	ebiten.KeyArrowUp,
}

// host is the game that drives the guest. vmhost works only inside a running game.
type host struct {
	listener net.Listener
	mode     string
	ticks    int
	width    int
	height   int

	guest *vmhost.GuestSession
	// screen is where the guest's frames go.
	screen *ebiten.Image
}

// Update does all of the work in one frame, so that the host's own pacing costs vmhost nothing.
func (h *host) Update() error {
	if err := h.connect(); err != nil {
		return err
	}
	h.guest.AdvanceTicks(1)
	h.drawFrame()
	h.readPixels()
	fmt.Println("ready")

	start := time.Now()
	switch h.mode {
	case "trip":
		h.playTickByTick()
	case "draw":
		h.playWithFrames()
	default:
		h.playWithoutFrames()
	}
	fmt.Println(time.Since(start).Seconds())

	if err := h.guest.Err(); err != nil {
		return err
	}
	if err := h.guest.Close(); err != nil {
		return err
	}
	return ebiten.Termination
}

func (h *host) connect() error {
	conn, err := h.listener.Accept()
	if err != nil {
		return err
	}
	h.guest, err = vmhost.NewGuestSession(conn, nil)
	if err != nil {
		return err
	}
	h.screen = ebiten.NewImage(h.width, h.height)
	return h.guest.SetOutsideScreen(h.screen)
}

func (h *host) playTickByTick() {
	for range h.ticks {
		h.guest.AdvanceTicks(1)
		h.guest.WaitTicks()
	}
}

func (h *host) playWithFrames() {
	for tick := range h.ticks {
		switch tick % tapEvery {
		case 0:
			h.guest.PressKey(keyAt(tick))
		case 1:
			h.guest.ReleaseKey(keyAt(tick))
		}
		h.guest.AdvanceTicks(1)
		h.drawFrame()
		if tick%100 == 99 {
			// Without a read, the host's queue of commands would grow without end.
			h.readPixels()
		}
	}
	h.drawFrame()
	h.readPixels()
}

// playWithoutFrames asks for all the ticks between two taps at once, which is vmhost's fastest way. The number of
// ticks must be a multiple of tapEvery.
func (h *host) playWithoutFrames() {
	for tick := 0; tick < h.ticks; tick += tapEvery {
		h.guest.PressKey(keyAt(tick))
		h.guest.AdvanceTicks(1)
		h.guest.ReleaseKey(keyAt(tick))
		h.guest.AdvanceTicks(tapEvery - 1)
	}
	h.drawFrame()
	h.readPixels()
}

// keyAt returns the key of the tap that a tick belongs to.
func keyAt(tick int) ebiten.Key {
	return tapKeys[tick/tapEvery%len(tapKeys)]
}

func (h *host) drawFrame() {
	h.guest.AdvanceFrame()
	h.guest.WaitFrame()
	h.guest.CompositeFrame()
}

func (h *host) readPixels() {
	h.screen.ReadPixels(make([]byte, 4*h.width*h.height))
}

func (*host) Draw(*ebiten.Image) {}

func (*host) Layout(int, int) (int, int) { return 16, 16 }
