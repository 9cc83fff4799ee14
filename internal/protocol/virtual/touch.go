package virtual

import "slices"

// Touch is a finger on the screen, in the game's logical pixels.
type Touch struct{ ID, X, Y int }

// finger is a virtual Touch.
type finger struct {
	Touch
	seen bool // The game has had a tick with it.
	lift bool // It goes once the game has.
}

func (d *Devices) finger(id int) int {
	return slices.IndexFunc(d.fingers, func(f finger) bool { return f.ID == id })
}

// Touching returns where a finger is, if it is down.
func (d *Devices) Touching(id int) (Touch, bool) {
	if i := d.finger(id); i >= 0 {
		return d.fingers[i].Touch, true
	}
	return Touch{}, false
}

func (d *Devices) putFinger(t Touch) {
	if i := d.finger(t.ID); i >= 0 {
		d.fingers[i].Touch, d.fingers[i].lift = t, false
	} else {
		d.fingers = append(d.fingers, finger{Touch: t})
	}
}

func (d *Devices) liftFinger(id int) {
	if i := d.finger(id); i >= 0 && d.fingers[i].seen {
		d.fingers = slices.Delete(d.fingers, i, i+1)
	} else if i >= 0 {
		d.fingers[i].lift = true
	}
}

func (d *Devices) mergeTouches(s *Snapshot) {
	s.Touches = s.Touches[:0]
	for i := range d.fingers {
		s.Touches, d.fingers[i].seen = append(s.Touches, d.fingers[i].Touch), true
	}
	d.fingers = slices.DeleteFunc(d.fingers, func(f finger) bool { return f.lift })
}
