// Command vmhost times the engine's own driver, exp/vmhost, on a guest.
//
//	vmhost GUEST MODE TICKS WIDTHxHEIGHT
//
// It prints a line when it has the guest's first frame, and then the seconds that
// the ticks took. MODE is draw, update or trip.
package main

import (
	"errors"
	"fmt"
	"log"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/exp/vmhost"
)

// These are the same as for ebipilot.
const tapEvery = 20

var taps = []ebiten.Key{ebiten.KeySpace, ebiten.KeyArrowLeft, ebiten.KeyArrowDown, ebiten.KeyArrowRight, ebiten.KeyArrowUp}

type host struct {
	listener net.Listener
	mode     string
	ticks    int
	width    int
	height   int

	guest  *vmhost.GuestSession
	screen *ebiten.Image
}

// Update does it all in one frame, so that the host's own pacing costs vmhost nothing.
func (h *host) Update() error {
	conn, err := h.listener.Accept()
	if err != nil {
		return err
	}
	if h.guest, err = vmhost.NewGuestSession(conn, nil); err != nil {
		return err
	}
	h.screen = ebiten.NewImage(h.width, h.height)
	if err := h.guest.SetOutsideScreen(h.screen); err != nil {
		return err
	}
	h.guest.AdvanceTicks(1)
	h.frame()
	h.look()
	fmt.Println("ready")

	start := time.Now()
	for tick := range h.ticks {
		h.tick(tick)
	}
	if h.mode != "trip" {
		h.frame()
		h.look()
	}
	fmt.Println(time.Since(start).Seconds())
	if err := errors.Join(h.guest.Err(), h.guest.Close()); err != nil {
		return err
	}
	return ebiten.Termination
}

func (h *host) tick(tick int) {
	if h.mode == "trip" {
		h.guest.AdvanceTicks(1)
		h.guest.WaitTicks()
		return
	}
	switch key := taps[tick/tapEvery%len(taps)]; tick % tapEvery {
	case 0:
		h.guest.PressKey(key)
	case 1:
		h.guest.ReleaseKey(key)
	}
	if h.mode == "draw" {
		h.guest.AdvanceTicks(1)
		if h.frame(); tick%100 == 99 {
			h.look() // The host's queue of commands would grow without end.
		}
	} else if tick%tapEvery < 2 {
		h.guest.AdvanceTicks([]int{1, tapEvery - 1}[tick%tapEvery])
	}
}

func (h *host) frame() {
	h.guest.AdvanceFrame()
	h.guest.WaitFrame()
	h.guest.CompositeFrame()
}

func (h *host) look() { h.screen.ReadPixels(make([]byte, 4*h.width*h.height)) }

func (*host) Draw(*ebiten.Image) {}

func (*host) Layout(int, int) (int, int) { return 16, 16 }

func run(guest, mode, ticks, size string) error {
	h := &host{mode: mode}
	dir, err := os.MkdirTemp("", "vmhost")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	if h.ticks, err = strconv.Atoi(ticks); err != nil {
		return err
	}
	if _, err := fmt.Sscanf(size, "%dx%d", &h.width, &h.height); err != nil {
		return err
	}
	if h.listener, err = net.Listen("unix", filepath.Join(dir, "sock")); err != nil {
		return err
	}
	endpoint, err := vmhost.EndpointURLFromAddr(h.listener.Addr())
	if err != nil {
		return err
	}
	cmd := exec.Command(guest)
	cmd.Env, cmd.Stderr = append(cmd.Environ(), "EBITENGINE_VM_ENDPOINT="+endpoint), os.Stderr
	if err := cmd.Start(); err != nil {
		return err
	}
	defer func() { _, _ = cmd.Process.Kill(), cmd.Wait() }()
	ebiten.SetWindowSize(16, 16)
	return ebiten.RunGame(h)
}

func main() {
	if len(os.Args) != 5 {
		log.Fatal("usage: vmhost GUEST MODE TICKS WIDTHxHEIGHT")
	}
	if err := run(os.Args[1], os.Args[2], os.Args[3], os.Args[4]); err != nil {
		log.Fatal(err)
	}
}
