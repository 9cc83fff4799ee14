package rpc

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/keys"
)

// Mouse moves the cursor, presses or releases a button, or both. Buttons are timed as the keys
// of [Input] are. An injected position lasts until the action [Reset].
type Mouse struct {
	gesture[MouseResult]
	Action        Action         `json:"action" short:"a" enum:"position,press,release,hold,double_click,reset" help:"what to do; hold with a button or target, else position"`
	X             *int           `json:"x" short:"x" min:"-1000000000" max:"1000000000" help:"where to put the cursor, in the game's logical pixels; 0 if only y is given"`
	Y             *int           `json:"y" short:"y" min:"-1000000000" max:"1000000000" help:"where to put the cursor, in the game's logical pixels; 0 if only x is given"`
	SubX          float64        `json:"sub_x" tool:"-" help:"a fraction of a pixel to add to x, for CursorPositionF"`
	SubY          float64        `json:"sub_y" tool:"-" help:"a fraction of a pixel to add to y"`
	DX            int            `json:"dx" tool:"-" min:"-1000000000" max:"1000000000" help:"how far to move the cursor from where it is, as for a captured cursor, or from the middle of a target"`
	DY            int            `json:"dy" tool:"-" min:"-1000000000" max:"1000000000" help:"the same, downwards"`
	Button        string         `json:"button" short:"b" complete:"mouse_buttons" help:"a button's name, such as left or MouseButtonRight"`
	DurationTicks int64          `json:"duration_ticks" short:"d" min:"0" max:"1000000000" default:"6" help:"how many ticks a hold lasts; 0 means the default"`
	Async         bool           `json:"async" tool:"-" help:"run no tick: the input starts on the next one"`
	Text          string         `json:"text" short:"t" help:"the text to click; an exact match wins over a part"`
	Sprite        string         `json:"sprite" help:"the sprite to click, by its state path or file"`
	Image         string         `json:"image" tool:"-" help:"a PNG file of what to click"`
	Nth           int            `json:"nth" min:"0" help:"which of several matches, from 1 in reading order"`
	Timeout       *time.Duration `json:"timeout" help:"the game time to wait for the target; 10s by default"`
	Scroll        bool           `json:"scroll" tool:"-" help:"turn the wheel until the target shows"`
	Force         bool           `json:"force" tool:"-" help:"aim at the target even if it is covered or moving"`
	Hover         bool           `json:"hover" help:"move a tick before pressing, as a real mouse does"`

	// XExpr and YExpr, such as "player.x + 8", stand in for X and Y. They are evaluated as the input
	// starts, and rounded down. In JSON and on a command line they are the values of x and y.
	XExpr string `json:"-" expression:"x"`
	YExpr string `json:"-" expression:"y"`
}

// MouseResult has the last cursor position injected.
type MouseResult struct {
	Ack
	X int `json:"x"`
	Y int `json:"y"`
}

// Drag moves the cursor in a straight line with a mouse button down. It takes one tick to
// press, Ticks ticks to move, and one tick to release.
type Drag struct {
	gesture[Ack]
	From   *Point `json:"from" required:"true" help:"where to press, as X,Y"`
	To     *Point `json:"to" required:"true" help:"where to release, as X,Y"`
	Ticks  int64  `json:"ticks" short:"n" min:"0" max:"1000000000" default:"10" help:"how many ticks the move takes; 0 means the default"`
	Button string `json:"button" short:"b" complete:"mouse_buttons" default:"left" help:"the button to hold"`
	Async  bool   `json:"async" help:"run no tick: the input starts on the next one"`
	Hover  bool   `json:"hover" help:"move to from a tick before pressing, as a real mouse does"`

	// FromExpr and ToExpr, such as "card.x, card.y", stand in for From and To, as [Mouse.XExpr] does for X.
	FromExpr string `json:"-" expression:"from"`
	ToExpr   string `json:"-" expression:"to"`
}

// Wheel turns the mouse wheel for one tick.
type Wheel struct {
	gesture[Ack]
	X     float64 `json:"x" short:"x" help:"how far to scroll sideways"`
	Y     float64 `json:"y" short:"y" help:"how far to scroll; up is positive"`
	Async bool    `json:"async" help:"run no tick: the input starts on the next one"`
}

// GetMousePosition asks for the last cursor position injected.
type GetMousePosition struct{ returns[MouseResult] }

// GetWheelPosition asks for the last wheel movement injected.
type GetWheelPosition struct{ returns[WheelResult] }

// WheelResult has the last wheel movement injected.
type WheelResult struct {
	Reply
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// MouseButtons asks for the names of the mouse buttons.
type MouseButtons struct{ returns[MouseButtonsResult] }

// MouseButtonsResult has the names of the engine's button constants, sorted.
type MouseButtonsResult struct {
	Reply
	Buttons []string `json:"buttons"`
}

func init() {
	catalog.Declare(catalog.Spec[Mouse, MouseResult]{
		Doc: catalog.Doc{
			Name:    "mouse",
			Group:   catalog.GroupInput,
			Summary: "Move the cursor, or work a mouse button",
			Help: "Buttons are timed as keys are. With x or y the cursor moves on the same tick, or with hover a tick\n" +
				"before. An injected position lasts until the action reset hands the cursor back to the real mouse.\n" +
				"With a target (text, sprite or image), ticks run until that is on the screen, still and uncovered; the\n" +
				"cursor then moves there, and clicks a tick later.",
			Example: "ebipilot mouse -x 40 -y 30\n" +
				"ebipilot mouse -x 40 -y 30 --hover --button left\n" +
				"ebipilot mouse -x 40 -y 30 --hover --action double_click\n" +
				"ebipilot mouse -x 'player.x + 8' -y player.y\n" +
				"ebipilot mouse --dx 25\n" +
				"ebipilot mouse --sprite gear\n" +
				`ebipilot mouse --text "Level 33" --scroll`,
		},
		Traits:  catalog.Traits{RunsTicks: true, Tool: true, Unpatched: true},
		Check:   checkMouse,
		Prepare: func(p *Mouse) error { return makeAbsolute(&p.Image) },
		Text: func(p Mouse, r MouseResult) string {
			return withWarning(fmt.Sprintf("OK: mouse %s at (%d, %d)", p.Action, r.X, r.Y), r.Ack)
		},
	})
	catalog.Declare(catalog.Spec[Drag, Ack]{
		Doc: catalog.Doc{
			Name:    "drag",
			Group:   catalog.GroupInput,
			Summary: "Drag the mouse from one point to another",
			Help:    "It takes one tick to press, moves on each of the next ticks ticks, and takes one more to release.",
			Example: "ebipilot drag --from 10,10 --to 200,120 --ticks 30 --hover",
		},
		Traits: catalog.Traits{RunsTicks: true, Unpatched: true},
		Check:  checkDrag,
		Text: func(p Drag, r Ack) string {
			from := cmp.Or(p.FromExpr, fmt.Sprint(p.From))
			to := cmp.Or(p.ToExpr, fmt.Sprint(p.To))
			return withWarning(fmt.Sprintf("OK: drag from %s to %s", from, to), r)
		},
	})
	catalog.Declare(catalog.Spec[Wheel, Ack]{
		Doc: catalog.Doc{
			Name:    "wheel",
			Group:   catalog.GroupInput,
			Summary: "Turn the mouse wheel for one tick",
			Example: "ebipilot wheel -y -3",
		},
		Traits: catalog.Traits{RunsTicks: true, Unpatched: true},
		Text:   func(p Wheel, _ Ack) string { return fmt.Sprintf("OK: wheel moved by (%.2f, %.2f)", p.X, p.Y) },
	})
	catalog.Declare(catalog.Spec[GetMousePosition, MouseResult]{
		Doc: catalog.Doc{
			Name:    "get_mouse_position",
			Group:   catalog.GroupInput,
			Summary: "Show the last cursor position injected",
			Example: "ebipilot get_mouse_position",
		},
		Traits: catalog.Traits{ReadOnly: true, Unpatched: true},
		Text: func(_ GetMousePosition, r MouseResult) string {
			return fmt.Sprintf("OK: mouse position: (%d, %d)", r.X, r.Y)
		},
	})
	catalog.Declare(catalog.Spec[GetWheelPosition, WheelResult]{
		Doc: catalog.Doc{
			Name:    "get_wheel_position",
			Group:   catalog.GroupInput,
			Summary: "Show the last wheel movement injected",
			Example: "ebipilot get_wheel_position",
		},
		Traits: catalog.Traits{ReadOnly: true, Unpatched: true},
		Text: func(_ GetWheelPosition, r WheelResult) string {
			return fmt.Sprintf("OK: wheel position: (%.2f, %.2f)", r.X, r.Y)
		},
	})
	catalog.Declare(catalog.Spec[MouseButtons, MouseButtonsResult]{
		Doc: catalog.Doc{
			Name:    "mouse_buttons",
			Group:   catalog.GroupInput,
			Summary: "List the names of the mouse buttons",
			Help:    "Wherever a button is named, case and the MouseButton prefix do not matter.",
			Example: "ebipilot mouse_buttons",
		},
		Traits: catalog.Traits{ReadOnly: true, Unpatched: true},
		Text:   func(_ MouseButtons, r MouseButtonsResult) string { return jsonList(r.Buttons) },
	})
}

func checkMouse(p *Mouse) error {
	if err := setMouseDefaults(p); err != nil {
		return err
	}
	absolute := p.X != nil
	relative := p.DX != 0 || p.DY != 0
	aim := p.aim()
	if err := aim.check(absolute); err != nil {
		return err
	}
	hasPosition := absolute || relative || aim.hasTarget()
	fraction := max(math.Abs(p.SubX), math.Abs(p.SubY))
	switch {
	case needsButton(p.Action) && p.Button == "":
		return catalog.Errorf("action", "mouse %s needs a button, such as left", p.Action)
	case !needsButton(p.Action) && p.Button != "":
		return catalog.Errorf("button", "mouse %s takes no button; leave out the action to click", p.Action)
	case fraction >= 1 || (fraction > 0 && !absolute && !aim.hasTarget()):
		return catalog.Errorf("sub_x", "sub_x and sub_y go with x and y, and must be between -1 and 1")
	case absolute && relative:
		return catalog.Errorf("dx", "mouse takes x and y, or dx and dy, but not both")
	case p.Action == Position && !hasPosition:
		return catalog.Errorf("x", "mouse needs x and y, or a button, or text, a sprite or an image")
	case p.Action == Reset && hasPosition:
		return catalog.Errorf("x", "mouse reset takes no position")
	}
	return nil
}

// setMouseDefaults fills in the fields that follow from others, and gives the button its proper
// name. Afterwards X and Y are both set or both nil.
func setMouseDefaults(p *Mouse) error {
	// An absent action counts as needing a button here, so that a target alone means a click.
	clicksTarget := p.aim().hasTarget() && needsButton(p.Action)
	if p.Action == DoubleClick || clicksTarget {
		p.Button = cmp.Or(p.Button, "left")
	}
	if p.Button != "" {
		button, err := keys.ParseButton(p.Button)
		if err != nil {
			return catalog.InField("button", err)
		}
		p.Button = button.String()
		p.Action = cmp.Or(p.Action, Hold)
	}
	p.Action = cmp.Or(p.Action, Position)
	p.DurationTicks = cmp.Or(p.DurationTicks, defaultHoldTicks)
	if p.X != nil || p.Y != nil {
		p.X = cmp.Or(p.X, new(int))
		p.Y = cmp.Or(p.Y, new(int))
	}
	return nil
}

// needsButton reports whether an action of the mouse is done with a button.
func needsButton(action Action) bool { return action != Position && action != Reset }

func checkDrag(p *Drag) error {
	button, err := keys.ParseButton(cmp.Or(p.Button, "left"))
	if err != nil {
		return catalog.InField("button", err)
	}
	p.Button = button.String()
	p.Ticks = cmp.Or(p.Ticks, defaultStrokeTicks)
	return nil
}
