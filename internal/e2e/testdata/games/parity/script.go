package main

import (
	"bytes"
	"log"
	"os/exec"
	"strconv"

	"github.com/hajimehoshi/ebiten/v2"
)

// script is a list of steps that Update takes one after another.
type script struct {
	// steps has a function for each step, which reports whether the step is over.
	steps []func() bool
	// frames counts the calls of Layout. The engine reads the window's events once before each.
	frames int
}

// advance calls the current step. It ends the game if there is none.
func (s *script) advance() error {
	if len(s.steps) == 0 {
		return ebiten.Termination
	}
	if s.steps[0]() {
		s.steps = s.steps[1:]
	}
	return nil
}

// until adds a step that lasts until a condition holds.
func (s *script) until(condition func() bool) {
	s.steps = append(s.steps, condition)
}

// do adds a step that takes one tick.
func (s *script) do(f func()) {
	s.until(func() bool {
		f()
		return true
	})
}

// doOnGoroutine adds a step that lasts until f has returned on a goroutine of its own.
func (s *script) doOnGoroutine(f func()) {
	done := make(chan struct{})
	s.do(func() {
		go func() {
			defer close(done)
			f()
		}()
	})
	s.until(func() bool { return isClosed(done) })
}

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

// settle adds steps that last until the window manager and the engine have done answering each other.
func (s *script) settle() {
	const rounds = 3
	for range rounds {
		var frame int
		s.do(func() {
			if *managed {
				awaitWindowManager()
			}
			frame = s.frames
		})
		s.until(func() bool { return s.frames > frame })
	}
}

// desktops is the number of desktops that the window manager was last asked for.
var desktops = 1

// awaitWindowManager returns once the window manager has handled all that the game has asked of it.
// It handles requests in order, so it is enough to see it handle one more.
func awaitWindowManager() {
	// This needs a reply from the X server, which by then has the game's earlier requests.
	ebiten.IsFocused()

	desktops = desktops%2 + 1
	wanted := strconv.Itoa(desktops)
	for {
		out, err := exec.Command("xdotool", "set_num_desktops", wanted, "get_num_desktops").Output()
		if err != nil {
			log.Fatal("xdotool: ", err)
		}
		if string(bytes.TrimSpace(out)) == wanted {
			return
		}
	}
}
