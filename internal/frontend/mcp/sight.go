package mcp

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	defaultSide = 1024
	maxSide     = 2000
	// pictureBudget keeps a reply under the megabyte that clients take, in base64.
	pictureBudget = 700_000
	maxPaths      = 32
)

// sight is what to see of a game once a tool has acted.
type sight struct {
	look, read []string
	// share is how many sights the reply has room for; 0 means 1.
	share int
}

func (c *call) readSight() error {
	if err := cmp.Or(take(c, "look", &c.sight.look), take(c, "read", &c.sight.read)); err != nil {
		return err
	}
	for _, what := range c.sight.look {
		if what != "text" && what != "screenshot" {
			return rpc.Errorf(rpc.KindUsage, `look has "text" and "screenshot", not %.40q; state paths go in read`, what)
		}
	}
	if len(c.sight.read) > maxPaths {
		return rpc.Errorf(rpc.KindUsage, "read takes at most %d paths, not %d", maxPaths, len(c.sight.read))
	}
	for _, path := range c.sight.read {
		if err := check(rpc.State{Path: path}); err != nil {
			return err
		}
	}
	return nil
}

// see adds a sight to a reply. It goes on after a failure, and returns the first.
func (c *call) see(r *reply, s sight) (failure error) {
	share := max(s.share, 1)
	values := map[string]json.RawMessage{}
	for _, path := range s.read {
		state, err := rpc.Call(c.ctx, c.game.client, rpc.State{Path: path})
		if failure = cmp.Or(failure, err); err != nil {
			continue
		}
		values[path] = shrink(state.Value, pageBudget/share/len(s.read))
		r.say(fmt.Sprintf("%s = %s", path, values[path]))
		if r.set("values", values); state.Truncated || len(values[path]) < len(state.Value) {
			r.cut("the state tool has the rest of " + path)
		}
	}
	if slices.Contains(s.look, "text") {
		failure = cmp.Or(failure, c.seeText(r, pageBudget/share))
	}
	if slices.Contains(s.look, "screenshot") {
		failure = cmp.Or(failure, c.shoot(r, rpc.Screenshot{}, pictureBudget/share))
	}
	return failure
}

func (c *call) seeText(r *reply, budget int) error {
	screen, err := rpc.Call(c.ctx, c.game.client, rpc.Text{})
	if err != nil {
		return err
	}
	whole := words.MustJSON(screen.Texts)
	short := shrink(whole, budget)
	screen.Texts = nil
	if err := json.Unmarshal(short, &screen.Texts); err != nil {
		return err
	}
	r.set("texts", short)
	r.say(fmt.Sprintf("The screen's text at tick %d:", screen.Tick))
	for _, l := range screen.Texts {
		r.say(l.String())
	}
	if len(short) < len(whole) {
		r.cut("the text tool has the rest of the screen's text")
	}
	return nil
}

func (c *call) screenshot() error {
	p, _ := c.params.(rpc.Screenshot) // The verb decoded it.
	return c.shoot(&c.reply, p, pictureBudget)
}

// shoot adds a picture that is no larger than budget.
func (c *call) shoot(r *reply, p rpc.Screenshot, budget int) error {
	for p.Base64, p.MaxSize = true, min(cmp.Or(p.MaxSize, defaultSide), maxSide); ; {
		shot, err := rpc.Call(c.ctx, c.game.client, p)
		if err != nil {
			return err
		}
		png, err := base64.StdEncoding.DecodeString(shot.Data)
		if err != nil {
			return rpc.AsError(err, rpc.KindMismatch)
		}
		if len(png) > budget {
			p.MaxSize = max(shot.Width, shot.Height) * 3 / 4
			continue
		}
		r.pictures = append(r.pictures, png)
		line := fmt.Sprintf("The picture of tick %d is %dx%d, at scale %.4g", shot.Tick, shot.Width, shot.Height, shot.Scale)
		if p.Region != nil {
			line += fmt.Sprintf(", from %d,%d", p.Region.X, p.Region.Y)
		}
		r.say(line)
		r.set("tick", shot.Tick)
		r.set("width", shot.Width)
		r.set("height", shot.Height)
		r.set("scale", shot.Scale)
		return nil
	}
}
