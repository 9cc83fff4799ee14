package rpc

import (
	"cmp"
	"fmt"
	"strconv"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
)

// Touch taps, presses, moves, releases or swipes one finger. The position is given by X and Y,
// by From, or by a target on the screen: Text, a Sprite or an Image.
type Touch struct {
	gesture[Ack]
	Action        Action         `json:"action" short:"a" enum:"tap,press,move,release,swipe" help:"what to do; swipe if there is a to, else tap"`
	ID            int            `json:"id" min:"0" max:"1000000" help:"which finger, as the game's TouchID"`
	X             *int           `json:"x" short:"x" min:"-1000000000" max:"1000000000" help:"where, in the game's logical pixels"`
	Y             *int           `json:"y" short:"y" min:"-1000000000" max:"1000000000" help:"where, in the game's logical pixels"`
	From          *Point         `json:"from" tool:"-" help:"where, as X,Y, in place of x and y"`
	To            *Point         `json:"to" help:"where a swipe ends, as X,Y"`
	Ticks         int64          `json:"ticks" tool:"-" short:"n" min:"0" max:"1000000000" help:"how many ticks a swipe's move takes; 0 means 10"`
	DurationTicks int64          `json:"duration_ticks" short:"d" min:"0" max:"1000000000" help:"how many ticks a tap lasts; 0 means 6"`
	Async         bool           `json:"async" tool:"-" help:"run no tick: the input starts on the next one"`
	Text          string         `json:"text" short:"t" help:"the text to touch; an exact match wins over a part"`
	Sprite        string         `json:"sprite" tool:"-" help:"the sprite to touch, by its state path or file"`
	Image         string         `json:"image" tool:"-" help:"a PNG file of what to touch"`
	Nth           int            `json:"nth" min:"0" help:"which of several matches, from 1 in reading order"`
	Timeout       *time.Duration `json:"timeout" help:"the game time to wait for the target; 10s by default"`
	Scroll        bool           `json:"scroll" tool:"-" help:"turn the wheel until the target shows"`
	Force         bool           `json:"force" tool:"-" help:"aim at the target even if it is covered or moving"`

	// These stand in for X, Y, From and To, as [Mouse.XExpr] and [Drag.FromExpr] do.
	XExpr    string `json:"-" expression:"x"`
	YExpr    string `json:"-" expression:"y"`
	FromExpr string `json:"-" expression:"from"`
	ToExpr   string `json:"-" expression:"to"`
}

func init() {
	catalog.Declare(catalog.Spec[Touch, Ack]{
		Doc: catalog.Doc{
			Name:    "touch",
			Group:   catalog.GroupInput,
			Summary: "Tap, press, move, release or swipe a finger",
			Help: "A tap is timed as a key's hold, and a swipe as a drag. For several fingers at once, give each its\n" +
				"own id, and all but the last --async.",
			Example: "ebipilot touch -x 40 -y 30\n" +
				"ebipilot touch --text Start\n" +
				"ebipilot touch --id 1 --from 100,100 --to 50,100 --async\n" +
				"ebipilot touch --id 2 --from 120,100 --to 170,100",
		},
		Traits:  catalog.Traits{RunsTicks: true, Tool: true},
		Check:   checkTouch,
		Prepare: func(p *Touch) error { return makeAbsolute(&p.Image) },
		Text: func(p Touch, r Ack) string {
			return withWarning(fmt.Sprintf("OK: touch %s with finger %d", p.Action, p.ID), r)
		},
	})
}

// checkTouch also moves a position from X and Y into From, so that the handler has only one
// form to read.
func checkTouch(p *Touch) error {
	if p.X != nil || p.Y != nil {
		if p.From != nil || p.X == nil || p.Y == nil {
			return catalog.Errorf("x", "touch takes both x and y, or else from")
		}
		p.From = &Point{X: *p.X, Y: *p.Y}
		if p.XExpr != "" || p.YExpr != "" {
			p.FromExpr = cmp.Or(p.XExpr, strconv.Itoa(*p.X)) + "," + cmp.Or(p.YExpr, strconv.Itoa(*p.Y))
			p.From = &Point{}
		}
		p.X, p.Y = nil, nil
		p.XExpr, p.YExpr = "", ""
	}
	if err := p.aim().check(p.From != nil); err != nil {
		return err
	}
	if p.Action == "" {
		p.Action = Tap
		if p.To != nil {
			p.Action = Swipe
		}
	}
	if (p.Action == Swipe) != (p.To != nil) {
		return catalog.Errorf("to", "a swipe, and nothing else, needs to, as in 200,120")
	}
	if p.From == nil && !p.aim().hasTarget() && p.Action != Release {
		return catalog.Errorf("action", "touch %s needs x and y, or text, a sprite or an image", p.Action)
	}
	// A swipe and a tap each accept the other's field for their length.
	if p.Action == Swipe {
		p.Ticks = cmp.Or(p.Ticks, p.DurationTicks, defaultStrokeTicks)
	}
	if p.Action == Tap {
		p.DurationTicks = cmp.Or(p.DurationTicks, p.Ticks, defaultHoldTicks)
	}
	return nil
}
