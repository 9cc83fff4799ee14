package gestures

import (
	"fmt"
	"image"

	"github.com/ebipilot/ebipilot/internal/game/scene"
	"github.com/ebipilot/ebipilot/internal/game/sprites"
	"github.com/ebipilot/ebipilot/internal/protocol/golden"
	"github.com/ebipilot/ebipilot/internal/protocol/hostfiles"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// noDraw is in place of a draw's index for a match that no draw of the last frame is known to have made.
const noDraw = -1

// Screen is the last picture, as the inputs that aim at something read it. It belongs to the game loop.
type Screen struct {
	Lines   func() []scene.Line
	Sprites *sprites.Names
	Pixels  scene.Reader
	// Files has the pictures that are looked for.
	Files hostfiles.Files
}

// match is a place where a target is. Only that of a line has a Text.
type match struct {
	scene.Line
	view scene.View
	// draw is the index in view of the draw that made it, or noDraw.
	draw int
}

// find returns the target's match, or nil if that is not there. It fails if waiting would not help.
func (s *Screen) find(t *Target) (*match, error) {
	matches, err := s.matches(t)
	switch {
	case err != nil || len(matches) < max(t.Nth, 1):
		return nil, err
	case len(matches) > 1 && t.Nth == 0:
		advice := "pick one with nth"
		if t.Text != "" {
			advice = "give more of the text, or " + advice
		}
		return nil, fmt.Errorf("%v is ambiguous; %s:%s", t, advice, s.list(t, matches))
	}
	found := &matches[max(t.Nth, 1)-1]
	if t.Text != "" {
		found.view = scene.Look()
		if draw, ok := found.view.DrawOf(found.Line); ok {
			found.draw = draw
		}
	}
	return found, nil
}

// matches returns all that fits a target, in reading order.
func (s *Screen) matches(t *Target) ([]match, error) {
	var matches []match
	if t.Text != "" {
		for _, line := range scene.Find(s.Lines(), t.Text) {
			matches = append(matches, match{Line: line, draw: noDraw})
		}
		return matches, nil
	}
	view := scene.Look()
	if t.Sprite != "" {
		return matchesOfDraws(view, s.Sprites.Find(view, t.Sprite)), nil
	}

	if err := t.readPattern(s.Files); err != nil {
		return nil, err
	}
	if draws := t.pattern.Draws(view, s.Pixels); len(draws) > 0 {
		return matchesOfDraws(view, draws), nil
	}
	for _, place := range t.pattern.Places(s.Pixels.Screen()) {
		matches = append(matches, match{Line: scene.Line{Box: place}, draw: noDraw})
	}
	return matches, nil
}

func matchesOfDraws(view scene.View, draws []int) []match {
	var matches []match
	for _, draw := range draws {
		matches = append(matches, match{Line: scene.Line{Box: view[draw].Screen}, view: view, draw: draw})
	}
	return matches
}

func (t *Target) readPattern(files hostfiles.Files) error {
	if t.pattern != nil {
		return nil
	}
	picture, err := files.ReadPNG(t.Image)
	if err != nil {
		return err
	}
	t.pattern, err = sprites.NewPattern(picture)
	if err != nil {
		return fmt.Errorf("cannot look for %s: %w", t.Image, err)
	}
	return nil
}

// list numbers a target's matches, for an error.
func (s *Screen) list(t *Target, matches []match) string {
	if t.Text == "" {
		s.Sprites.Refresh()
	}
	var lines []scene.Line
	for _, m := range matches {
		if m.draw != noDraw {
			m.Text = s.Sprites.Label(m.view[m.draw].Sources()[0])
		}
		lines = append(lines, m.Line)
	}
	return numbered(lines)
}

// shift returns how far a match has moved since the frame before, if that is known.
func (m *match) shift() (_ image.Point, known bool) {
	if m.draw == noDraw {
		return image.Point{}, false
	}
	return scene.LookBack().Shift(&m.view[m.draw])
}

// cursor returns where the game last saw the cursor.
func (p *Player) cursor() image.Point {
	return image.Pt(int(p.lastInput.CursorX), int(p.lastInput.CursorY))
}

func (p *Player) coverOf(m *match) (cover int, covered bool) {
	if m.draw == noDraw {
		return 0, false
	}
	return m.view.CoverOf(m.draw, m.Box, p.cursor(), p.screen.Pixels)
}

// isCovered reports whether a cover keeps a match from being pressed.
func (p *Player) isCovered(t *Target, m *match) bool {
	if t.Force {
		return false
	}
	_, covered := p.coverOf(m)
	return covered
}

// explain says why a target cannot be pressed: its match is covered, or is nil.
func (p *Player) explain(t *Target, m *match) string {
	if m != nil {
		cover, _ := p.coverOf(m)
		const format = "%v, %v, is covered by %s; force aims at it anyway"
		return fmt.Sprintf(format, t, golden.BoxOf(m.Box), p.screen.describeCover(m, cover))
	}
	// Finding the target has just worked, and so cannot fail.
	matches, _ := p.screen.matches(t)
	switch {
	case len(matches) > 0:
		return fmt.Sprintf("nth is %d, but %v matches only:%s", t.Nth, t, p.screen.list(t, matches))
	case t.Text != "":
		lines := p.screen.Lines()
		return fmt.Sprintf("no text has %q; %s%s", t.Text, DescribeScreen(lines), words.DidYouMean(t.Text, textsOf(lines)))
	case t.Sprite != "":
		names := p.screen.Sprites.OnScreen(scene.Look())
		return fmt.Sprintf("no sprite is named %q; %s%s", t.Sprite, DescribeSprites(names), words.DidYouMean(t.Sprite, names))
	}
	return fmt.Sprintf("%v is not on the screen", t)
}

// describeCover names the draw that covers a match by its sprite, if it has one, and by the text on it.
func (s *Screen) describeCover(m *match, cover int) string {
	view := m.view
	draw := &view[cover]
	what := "a shape"
	if draw.Kind == scene.Image {
		s.Sprites.Refresh()
		what = "an image"
		if name := s.Sprites.Label(draw.Sources()[0]); name != "" {
			what = fmt.Sprintf("the sprite %q", name)
		}
	}
	what += fmt.Sprintf(", %v", golden.BoxOf(view.Extent(cover)))

	var texts []string
	for _, line := range s.Lines() {
		if !scene.Middle(line.Box).In(draw.Screen) {
			continue
		}
		if written, ok := view.DrawOf(line); ok && written > m.draw {
			texts = append(texts, line.Text)
		}
	}
	if len(texts) > 0 {
		what += ", with the text " + quoteSome(texts)
	}
	return what
}
