package gestures

import (
	"image"
	"slices"
	"unicode/utf8"

	"github.com/ebipilot/ebipilot/internal/game/scene"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/keys"
)

const leftButton keys.Button = 0

// PersonClicks reports whether the game sees a person's left button go down in the tick that is starting.
func (p *Player) PersonClicks() bool { return p.personClicks }

// ExpectPersonsClick has the next press of the left button count as a person's.
func (p *Player) ExpectPersonsClick() { p.expectsPerson = true }

// NoteClick tells the recording which label or named sprite a person's left click, in the tick that
// is starting, is on. drawsCursor is true for a game that hides the system's cursor.
func (p *Player) NoteClick(drawsCursor bool) {
	at := p.cursor()
	locator, ok := p.LocatorAt(at, drawsCursor)
	if !ok {
		return
	}

	// The locator is tried as a replay will, since it is of no use unless it leads back here.
	target := &Target{Locator: locator, button: leftButton.String()}
	found, _ := p.screen.find(target)
	if found == nil || found.draw == noDraw || !at.In(found.Box) || p.isCovered(target, found) {
		return
	}
	shift, known := found.shift()
	if known && !isSlight(shift, found.Box) {
		return
	}
	target.offset = at.Sub(scene.Middle(found.Box))
	aim := target.aimAt(found)
	aim.Real = true
	aim.Still = known && shift == image.Point{} && locator.Nth == 0
	p.recording.AddAim(aim)
}

// LocatorAt names the label at a point, or else the sprite.
func (p *Player) LocatorAt(at image.Point, drawsCursor bool) (_ journal.Locator, ok bool) {
	if locator, ok := p.labelAt(at); ok {
		return locator, true
	}
	return p.spriteAt(scene.Look(), at, drawsCursor)
}

func (p *Player) labelAt(at image.Point) (_ journal.Locator, ok bool) {
	lines := p.screen.Lines()
	isUnder := func(line scene.Line) bool { return at.In(line.Box) }
	i := slices.IndexFunc(lines, isUnder)
	// A script could not hold the text if it is not UTF-8.
	if i < 0 || !utf8.ValidString(lines[i].Text) {
		return journal.Locator{}, false
	}
	locator := journal.Locator{Text: lines[i].Text}
	if alike := scene.Find(lines, locator.Text); len(alike) > 1 {
		locator.Nth = slices.IndexFunc(alike, isUnder) + 1
	}
	return locator, true
}

// spriteAt names the front image at a point, if it is the only one of its name. It passes over
// backgrounds and overlays, which do not move with a button.
func (p *Player) spriteAt(view scene.View, at image.Point, drawsCursor bool) (_ journal.Locator, ok bool) {
	screen := scene.ScreenSize()
	var cursorBox image.Rectangle
	for i := len(view) - 1; i >= 0; i-- {
		draw := &view[i]
		isLarge := 4*draw.Screen.Dx()*draw.Screen.Dy() > screen.X*screen.Y
		if draw.Kind != scene.Image || isLarge || !at.In(draw.Screen) {
			continue
		}
		// A cursor may be several images in one box, such as a hand and its glow.
		if drawsCursor && draw.CouldBeCursor(at) && (cursorBox.Empty() || cursorBox == draw.Screen) {
			cursorBox = draw.Screen
			continue
		}
		name := p.screen.Sprites.Identify(view, i)
		return journal.Locator{Sprite: name}, name != ""
	}
	return journal.Locator{}, false
}
