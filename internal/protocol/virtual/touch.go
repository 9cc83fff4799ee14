package virtual

import "slices"

// Touch is a finger on the screen, in the game's logical pixels.
type Touch struct{ ID, X, Y int }

// finger is a virtual Touch.
type finger struct {
	Touch
	// seen is true once the game has had a tick with this finger down.
	seen bool
	// lifting is true for a finger that was lifted before the game saw it. It stays down for
	// one tick.
	lifting bool
}

// fingerIndex returns the place in d.fingers of the finger with this id, or -1.
func (d *Devices) fingerIndex(id int) int {
	return slices.IndexFunc(d.fingers, func(f finger) bool { return f.ID == id })
}

// Touching returns where a finger is, if it is down.
func (d *Devices) Touching(id int) (Touch, bool) {
	i := d.fingerIndex(id)
	if i < 0 {
		return Touch{}, false
	}
	return d.fingers[i].Touch, true
}

func (d *Devices) putFinger(t Touch) {
	i := d.fingerIndex(t.ID)
	if i < 0 {
		d.fingers = append(d.fingers, finger{Touch: t})
		return
	}
	d.fingers[i].Touch = t
	d.fingers[i].lifting = false
}

func (d *Devices) liftFinger(id int) {
	i := d.fingerIndex(id)
	if i < 0 {
		return
	}
	if d.fingers[i].seen {
		d.fingers = slices.Delete(d.fingers, i, i+1)
	} else {
		d.fingers[i].lifting = true
	}
}

// mergeTouches sets s.Touches to the virtual fingers, and moves those on by a tick.
func (d *Devices) mergeTouches(s *Snapshot) {
	s.Touches = s.Touches[:0]
	for i := range d.fingers {
		s.Touches = append(s.Touches, d.fingers[i].Touch)
		d.fingers[i].seen = true
	}
	d.fingers = slices.DeleteFunc(d.fingers, func(f finger) bool { return f.lifting })
}
