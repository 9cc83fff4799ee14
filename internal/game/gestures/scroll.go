package gestures

import (
	"image"
	"slices"
	"time"

	"github.com/ebipilot/ebipilot/internal/game/scene"
	"github.com/ebipilot/ebipilot/rpc"
)

// maxIdleTicks is how long the wheel is turned one way with nothing to show for it.
const maxIdleTicks = 8

// scroller turns the wheel by a notch in each tick, in legs that go down and up by turns. A leg ends
// when the screen stops changing. Many lists scroll only under the cursor, so after each two
// legs it tries the cursor somewhere else.
type scroller struct {
	player *Player
	// maxLeg ends a leg down a screen that never stops changing. A leg up may take twice as long,
	// as it has that to undo.
	maxLeg time.Duration
	// watchesImages is set for a list of pictures. One of text may lie over a world that moves.
	watchesImages bool

	up       bool
	legStart time.Duration
	// idleTicks counts the ticks since the screen last scrolled.
	idleTicks int
	// last has what was on the screen a tick ago.
	last map[placedThing]bool
	// tried counts the places where the cursor has been put.
	tried int
}

// placedThing is a line or an image, and where it is.
type placedThing struct {
	text   string
	region image.Rectangle
	at     image.Point
}

// next returns the gesture for the next tick.
func (s *scroller) next(elapsed time.Duration) *Gesture {
	lines := s.player.screen.Lines()
	s.observe(lines)
	maxLeg := s.maxLeg
	if s.up {
		maxLeg *= 2
	}
	if s.idleTicks >= maxIdleTicks || elapsed-s.legStart >= maxLeg {
		s.up = !s.up
		s.legStart = elapsed
		s.idleTicks = 0
		if !s.up {
			return s.tryElsewhere(lines)
		}
	}
	notch := -1.0
	if s.up {
		notch = 1
	}
	return wheel(s.player, rpc.Wheel{Y: notch})
}

// observe notes whether the screen has scrolled. It has if two lines or images have changed, as
// a single one is more likely a clock or an animation.
func (s *scroller) observe(lines []scene.Line) {
	now := map[placedThing]bool{}
	for _, line := range lines {
		now[placedThing{text: line.Text, at: line.Box.Min}] = true
	}
	if s.watchesImages {
		for _, draw := range scene.Look() {
			now[placedThing{region: draw.Region, at: draw.Screen.Min}] = true
		}
	}
	gone := 0
	for thing := range s.last {
		if !now[thing] {
			gone++
		}
	}
	s.last = now
	s.idleTicks++
	if gone >= 2 {
		s.idleTicks = 0
	}
}

// tryElsewhere moves the cursor to the next place where a list may be. Those are the middle of each
// column of lines, the longest first, and then the middle of the screen.
func (s *scroller) tryElsewhere(lines []scene.Line) *Gesture {
	var columns [][]scene.Line
	for _, line := range lines {
		i := slices.IndexFunc(columns, func(column []scene.Line) bool {
			return line.Box.Min.X < column[0].Box.Max.X && column[0].Box.Min.X < line.Box.Max.X
		})
		if i < 0 {
			i = len(columns)
			columns = append(columns, nil)
		}
		columns[i] = append(columns[i], line)
	}
	slices.SortStableFunc(columns, func(a, b []scene.Line) int { return len(b) - len(a) })

	var places []image.Point
	for _, column := range columns {
		places = append(places, scene.Middle(column[len(column)/2].Box))
	}
	places = append(places, scene.ScreenSize().Div(2))
	at := places[s.tried%len(places)]
	s.tried++
	return mouse(s.player, rpc.Mouse{Action: rpc.Position, X: &at.X, Y: &at.Y})
}
