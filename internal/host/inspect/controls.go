package inspect

import (
	"context"
	"encoding/json"
	"errors"
	"sync"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/keys"
	"github.com/ebipilot/ebipilot/rpc"
)

const leftButton keys.Button = 0

// Control is a key or a mouse button. It has one of its fields.
type Control struct {
	Key    string `json:"key,omitempty"`
	Button string `json:"button,omitempty"`
}

// request returns the input that works the control on the next tick. A hold lasts for that one tick.
func (c Control) request(action rpc.Action) rpc.Params {
	if c.Button != "" {
		return rpc.Mouse{Button: c.Button, Action: action, DurationTicks: 1, Async: true}
	}
	return rpc.Input{Key: c.Key, Action: action, DurationTicks: 1, Async: true}
}

// Controls is one person's keys and buttons. They run no tick, and leave what others hold alone.
// Any goroutine may use it.
type Controls struct {
	game Game

	mu sync.Mutex
	// pressedAt has, for each control that is down, the tick after which it was pressed.
	pressedAt map[Control]int64
	// hasCursor is set once the cursor has been moved, which hides the real mouse from the game.
	hasCursor bool
}

// NewControls returns controls of which none is down.
func NewControls(game Game) *Controls { return &Controls{game: game, pressedAt: map[Control]int64{}} }

// Move puts the cursor somewhere.
func (c *Controls) Move(ctx context.Context, to Position) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.hasCursor = true
	_, err := c.game.Do(ctx, rpc.Mouse{X: &to.X, Y: &to.Y, Async: true})
	return err
}

// Press puts a control down.
func (c *Controls) Press(ctx context.Context, control Control) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if button, err := keys.ParseButton(control.Button); err == nil && button == leftButton {
		// A game that was built with an older release lacks this verb, and records the click's position.
		_, _ = c.game.Do(ctx, catalog.ByHand{})
	}
	// If the call is cancelled, the game may still have acted on it.
	c.pressedAt[control] = 0
	raw, err := c.game.Do(ctx, control.request(rpc.Press))
	if err != nil {
		if ctx.Err() == nil {
			delete(c.pressedAt, control)
		}
		return err
	}
	var reply rpc.Reply
	err = json.Unmarshal(raw, &reply)
	c.pressedAt[control] = reply.Tick
	return err
}

// Release lets go of a control that Press has put down. If no tick has run since, as in a paused game,
// the next tick still sees it down.
func (c *Controls) Release(ctx context.Context, control Control) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.release(ctx, control)
}

// ReleaseAll is Release for each control that is down. A game with a window also gets its real mouse back.
func (c *Controls) ReleaseAll(ctx context.Context) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	var errs []error
	for control := range c.pressedAt {
		errs = append(errs, c.release(ctx, control))
	}
	return errors.Join(errors.Join(errs...), c.releaseCursor(ctx))
}

func (c *Controls) releaseCursor(ctx context.Context) error {
	if !c.hasCursor {
		return nil
	}
	c.hasCursor = false
	status, err := Call(ctx, c.game, rpc.Status{})
	if err != nil || status.Headless {
		return err
	}
	_, err = c.game.Do(ctx, rpc.Mouse{Action: rpc.Reset, Async: true})
	return err
}

func (c *Controls) release(ctx context.Context, control Control) error {
	pressedAt, isDown := c.pressedAt[control]
	if !isDown {
		return nil
	}
	now, err := Call(ctx, c.game, rpc.Version{})
	if err != nil {
		return err
	}
	action := rpc.Release
	if now.Tick == pressedAt {
		action = rpc.Hold
	}
	if _, err := c.game.Do(ctx, control.request(action)); err != nil {
		return err
	}
	delete(c.pressedAt, control)
	return nil
}
