package rpc

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/keys"
)

const (
	defaultStrokeTicks = 10
	maxTyped           = 100_000
)

// Point is a position in the game's logical pixels. In JSON it is "X,Y".
type Point struct{ X, Y int }

// String returns the point as "X,Y".
func (p Point) String() string { return fmt.Sprintf("%d,%d", p.X, p.Y) }

// MarshalJSON writes "X,Y".
func (p Point) MarshalJSON() ([]byte, error) { return json.Marshal(p.String()) }

// UnmarshalJSON reads "X,Y" or [X, Y].
func (p *Point) UnmarshalJSON(data []byte) error {
	var pair []int32
	if json.Unmarshal([]byte("["+strings.Trim(string(data), `"[]`)+"]"), &pair) != nil || len(pair) != 2 {
		return fmt.Errorf("a point is two whole numbers, as in 40,30; not %.40s", data)
	}
	p.X, p.Y = int(pair[0]), int(pair[1])
	return nil
}

// Type types text.
type Type struct {
	gesture[Ack]
	Text   string `json:"text" short:"t" arg:"rest" required:"true" help:"the text; a newline, tab or backspace in it presses that key"`
	AtOnce bool   `json:"at_once" help:"give all of it in one tick and press no key, as an input method does"`
	Async  bool   `json:"async" tool:"-" help:"run no tick: the input starts on the next one"`
}

// Drag moves the cursor in a straight line with a button down.
type Drag struct {
	gesture[Ack]
	From   *Point `json:"from" required:"true" help:"where to press, as X,Y"`
	To     *Point `json:"to" required:"true" help:"where to release, as X,Y"`
	Ticks  int64  `json:"ticks" short:"n" min:"0" max:"1000000000" default:"10" help:"how many ticks the move takes; 0 means the default"`
	Button string `json:"button" short:"b" complete:"mouse_buttons" default:"left" help:"the button to hold"`
	Async  bool   `json:"async" help:"run no tick: the input starts on the next one"`
}

// Touch works one finger.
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
	Text          string         `json:"text" short:"t" help:"the text on the screen to touch, in place of a position; an exact match wins over a part"`
	Nth           int            `json:"nth" min:"0" help:"which of several matches, from 1 in reading order"`
	Timeout       *time.Duration `json:"timeout" help:"the game time to wait for the text; 10s by default"`
}

// ReleaseAll lets go of everything.
type ReleaseAll struct {
	gesture[Ack]
	Async bool `json:"async" help:"run no tick: the input starts on the next one"`
}

func init() {
	catalog.Declare(catalog.Spec[Type, Ack]{
		Doc: catalog.Doc{
			Name: "type", Group: catalog.GroupInput, Summary: "Type text",
			Help: "Each character takes two ticks: one with its key down, and Shift if it needs it, and one released.\n" +
				"A character that a US keyboard lacks arrives with no key. Fields of exp/textinput get the text too.",
			Example: `ebipilot type --text "Héllo, 世界"`,
		},
		Traits: catalog.Traits{RunsTicks: true, Tool: true},
		Check: func(p *Type) error {
			p.Text = strings.ReplaceAll(p.Text, "\r\n", "\n")
			if n := utf8.RuneCountInString(p.Text); n > maxTyped {
				return catalog.Errorf("text", "text has %d characters, which is over the limit of %d", n, maxTyped)
			}
			for _, char := range p.Text {
				if _, _, hasKey := keys.ForChar(char); !unicode.IsPrint(char) && (p.AtOnce || !hasKey) {
					return catalog.Errorf("text", "%U cannot be typed: the engine passes on only printable characters", char)
				}
			}
			return nil
		},
		Text: func(p Type, _ Ack) string { return fmt.Sprintf("OK: typed %q", p.Text) },
	})
	catalog.Declare(catalog.Spec[Drag, Ack]{
		Doc: catalog.Doc{
			Name: "drag", Group: catalog.GroupInput, Summary: "Drag the mouse from one point to another",
			Help:    "It takes one tick to press, moves on each of the next ticks ticks, and takes one more to release.",
			Example: "ebipilot drag --from 10,10 --to 200,120 --ticks 30",
		},
		Traits: catalog.Traits{RunsTicks: true},
		Check: func(p *Drag) error {
			button, err := keys.ParseButton(cmp.Or(p.Button, "left"))
			p.Button, p.Ticks = button.String(), cmp.Or(p.Ticks, defaultStrokeTicks)
			return catalog.InField("button", err)
		},
		Text: func(p Drag, _ Ack) string { return fmt.Sprintf("OK: drag from %v to %v", p.From, p.To) },
	})
	catalog.Declare(catalog.Spec[Touch, Ack]{
		Doc: catalog.Doc{
			Name: "touch", Group: catalog.GroupInput, Summary: "Tap, press, move, release or swipe a finger",
			Help: "A tap is timed as a key's hold, and a swipe as a drag. For several fingers at once, give each its\n" +
				"own id, and all but the last --async.",
			Example: "ebipilot touch -x 40 -y 30\nebipilot touch --text Start\nebipilot touch --id 1 --from 100,100 --to 50,100 --async\nebipilot touch --id 2 --from 120,100 --to 170,100",
		},
		Traits: catalog.Traits{RunsTicks: true, Tool: true},
		Check:  checkTouch,
		Text:   func(p Touch, _ Ack) string { return fmt.Sprintf("OK: touch %s with finger %d", p.Action, p.ID) },
	})
	catalog.Declare(catalog.Spec[ReleaseAll, Ack]{
		Doc: catalog.Doc{
			Name: "release_all", Group: catalog.GroupInput, Summary: "Let go of every key, button, finger and stick",
			Help:    "Drags, swipes and typing that are under way stop. Gamepads stay connected, and the cursor stays.",
			Example: "ebipilot release_all",
		},
		Traits: catalog.Traits{RunsTicks: true},
		Text:   func(ReleaseAll, Ack) string { return "OK: released everything" },
	})
}

// checkTouch leaves the position in From.
func checkTouch(p *Touch) error {
	if p.X != nil || p.Y != nil {
		if p.From != nil || p.X == nil || p.Y == nil {
			return catalog.Errorf("x", "touch takes both x and y, or else from")
		}
		p.From, p.X, p.Y = &Point{*p.X, *p.Y}, nil, nil
	}
	if err := checkAim(&p.Text, p.Nth, p.Timeout, p.From != nil); err != nil {
		return err
	}
	if p.To != nil {
		p.Action = cmp.Or(p.Action, Swipe)
	}
	switch p.Action = cmp.Or(p.Action, Tap); {
	case (p.Action == Swipe) != (p.To != nil):
		return catalog.Errorf("to", "a swipe, and nothing else, needs to, as in 200,120")
	case p.From == nil && p.Text == "" && p.Action != Release:
		return catalog.Errorf("action", "touch %s needs x and y, or text", p.Action)
	case p.Action == Swipe:
		p.Ticks = cmp.Or(p.Ticks, p.DurationTicks, defaultStrokeTicks)
	case p.Action == Tap:
		p.DurationTicks = cmp.Or(p.DurationTicks, p.Ticks, defaultHoldTicks)
	}
	return nil
}
