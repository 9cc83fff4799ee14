package gestures

import (
	"errors"
	"fmt"
	"image"
	"strconv"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/internal/game/scene"
	"github.com/ebipilot/ebipilot/internal/game/sprites"
	"github.com/ebipilot/ebipilot/internal/protocol/golden"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	// maxListedLines is how many lines of text an error lists.
	maxListedLines = 20
	// maxLineLength is where an error cuts each of those lines.
	maxLineLength = 80
)

// Target is what a mouse or a touch is to land on.
type Target struct {
	journal.Locator
	// Timeout is how long to wait for it, in game time, or nil for the default.
	Timeout *time.Duration
	scroll  bool
	// offset is how far from its middle the input lands.
	offset image.Point
	// button is the mouse button that is worked, if any, and finger is set for a touch.
	button string
	finger *int
	// pattern is Image, once that has been read.
	pattern *sprites.Pattern
}

// TargetOf returns the target of an input, or nil if it has none.
func TargetOf(input rpc.Gesture) *Target {
	var t Target
	switch p := input.(type) {
	case rpc.Mouse:
		t = Target{
			Locator: journal.Locator{Text: p.Text, Sprite: p.Sprite, Image: p.Image, Nth: p.Nth, Force: p.Force},
			Timeout: p.Timeout,
			scroll:  p.Scroll,
			offset:  image.Pt(p.DX, p.DY),
			button:  p.Button,
		}
	case rpc.Touch:
		t = Target{
			Locator: journal.Locator{Text: p.Text, Sprite: p.Sprite, Image: p.Image, Nth: p.Nth, Force: p.Force},
			Timeout: p.Timeout,
			scroll:  p.Scroll,
			finger:  &p.ID,
		}
	}
	if t.Text == "" && t.Sprite == "" && t.Image == "" {
		return nil
	}
	return &t
}

// String names the target for a message.
func (t *Target) String() string {
	switch {
	case t.Sprite != "":
		return fmt.Sprintf("the sprite %q", t.Sprite)
	case t.Image != "":
		return "the image " + t.Image
	}
	return strconv.Quote(t.Text)
}

// pointOn returns where the input lands on a match.
func (t *Target) pointOn(m *match) image.Point { return scene.Middle(m.Box).Add(t.offset) }

// aimAt returns the note that the input landed on a match.
func (t *Target) aimAt(m *match) journal.Aim {
	at := t.pointOn(m)
	return journal.Aim{
		Locator: t.Locator,
		X:       at.X,
		Y:       at.Y,
		DX:      t.offset.X,
		DY:      t.offset.Y,
		Button:  t.button,
		Finger:  t.finger,
	}
}

// numbered lists lines with their boxes, one to a line, for an error.
func numbered(lines []scene.Line) string {
	var list strings.Builder
	for i, line := range lines[:min(len(lines), maxListedLines)] {
		label := rpc.Label{Text: words.Clip(line.Text, maxLineLength), Box: golden.BoxOf(line.Box)}
		fmt.Fprintf(&list, "\n  %d. %v", i+1, label)
	}
	if len(lines) > maxListedLines {
		fmt.Fprintf(&list, "\n  and %d more", len(lines)-maxListedLines)
	}
	return list.String()
}

// DescribeScreen lists the lines of text on a screen, and any font that is not read, for an error.
func DescribeScreen(lines []scene.Line) string {
	return strings.Join(append([]string{listLines(lines)}, scene.UnreadFonts()...), "; ")
}

func listLines(lines []scene.Line) string {
	if len(lines) == 0 {
		return "the screen has no text that can be read"
	}
	return "the screen shows " + quoteSome(textsOf(lines))
}

// DescribeSprites lists the names of the sprites on a screen, for an error.
func DescribeSprites(names []string) string {
	if len(names) == 0 {
		return "the screen has no sprite with a name"
	}
	return "the screen has the sprites " + quoteSome(names)
}

func textsOf(lines []scene.Line) []string {
	var texts []string
	for _, line := range lines {
		texts = append(texts, line.Text)
	}
	return texts
}

func quoteSome(texts []string) string {
	var quoted []string
	for _, text := range texts[:min(len(texts), maxListedLines)] {
		quoted = append(quoted, strconv.Quote(words.Clip(text, maxLineLength)))
	}
	if len(texts) > maxListedLines {
		quoted = append(quoted, fmt.Sprintf("and %d more", len(texts)-maxListedLines))
	}
	return strings.Join(quoted, ", ")
}

// aim makes g look for the target as it begins, and fail unless that is there and uncovered.
// g must read its position from at, and not before then.
func aim(player *Player, g *Gesture, target *Target, at *rpc.Point) *Gesture {
	begin := g.Begin
	g.Looks = true
	g.Begin = func() error {
		if target.scroll {
			return errors.New("scroll waits for its target, which an input in a timeline cannot")
		}
		found, err := player.screen.find(target)
		if err != nil {
			return err
		}
		if found == nil || player.isCovered(target, found) {
			return rpc.Errorf(rpc.KindNotFound, "%s", player.explain(target, found))
		}
		*at = rpc.Point(target.pointOn(found))
		player.recording.AddAim(target.aimAt(found))
		return begin()
	}
	return g
}
