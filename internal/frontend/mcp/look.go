package mcp

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	// defaultSide and maxSide limit a picture's longer side, in pixels.
	defaultSide = 1024
	maxSide     = 2000
	// pictureBudget keeps a reply under the megabyte that clients take, in base64.
	pictureBudget = 700_000
	maxPaths      = 32
)

// The values of the field look.
const (
	lookText       = "text"
	lookScreenshot = "screenshot"
)

// look is what to show of a game once a tool has acted.
type look struct {
	// screen has lookText, lookScreenshot or both, and paths has state paths.
	screen, paths []string
	// shares is among how many looks the reply's room is divided. 0 means 1.
	shares int
}

func (l look) check() error {
	for _, what := range l.screen {
		if what != lookText && what != lookScreenshot {
			return rpc.Errorf(rpc.KindUsage, `look has "text" and "screenshot", not %.40q; state paths go in read`, what)
		}
	}
	if len(l.paths) > maxPaths {
		return rpc.Errorf(rpc.KindUsage, "read takes at most %d paths, not %d", maxPaths, len(l.paths))
	}
	for _, path := range l.paths {
		if err := check(rpc.State{Path: path}); err != nil {
			return err
		}
	}
	return nil
}

// addLook goes on after a failure, and returns the first.
func (c *call) addLook(r *reply, l look) error {
	shares := max(l.shares, 1)
	var errs []error
	values := map[string]json.RawMessage{}
	for _, path := range l.paths {
		errs = append(errs, c.addValue(r, values, path, pageBudget/shares/len(l.paths)))
	}
	if slices.Contains(l.screen, lookText) {
		errs = append(errs, c.addText(r, pageBudget/shares))
	}
	if slices.Contains(l.screen, lookScreenshot) {
		errs = append(errs, c.addPicture(r, rpc.Screenshot{}, pictureBudget/shares))
	}
	return cmp.Or(errs...)
}

// addValue adds the value at a path to values, which is a field of the reply.
func (c *call) addValue(r *reply, values map[string]json.RawMessage, path string, budget int) error {
	state, err := session.Call(c.ctx, c.game.Session, rpc.State{Path: path})
	if err != nil {
		return err
	}
	short := shrink(state.Value, budget)
	values[path] = short
	r.say(fmt.Sprintf("%s = %s", path, short))
	r.set("values", values)
	if state.Truncated || len(short) < len(state.Value) {
		r.cut("the state tool has the rest of " + path)
	}
	return nil
}

func (c *call) addText(r *reply, budget int) error {
	screen, err := session.Call(c.ctx, c.game.Session, rpc.Text{})
	if err != nil {
		return err
	}
	whole := words.JSONOrNil(screen.Texts)
	short := shrink(whole, budget)
	var labels []rpc.Label
	if err := json.Unmarshal(short, &labels); err != nil {
		return err
	}
	r.set("texts", short)
	r.say(fmt.Sprintf("The screen's text at tick %d:", screen.Tick))
	for _, label := range labels {
		r.say(label.String())
	}
	if len(short) < len(whole) {
		r.cut("the text tool has the rest of the screen's text")
	}
	return nil
}

func (c *call) screenshot() error {
	request, _ := c.args.params.(rpc.Screenshot) // The verb decoded it.
	return c.addPicture(&c.reply, request, pictureBudget)
}

func (c *call) addPicture(r *reply, request rpc.Screenshot, budget int) error {
	shot, png, err := c.screenshotWithin(request, budget)
	if err != nil {
		return err
	}
	r.pictures = append(r.pictures, png)
	line := fmt.Sprintf("The picture of tick %d is %dx%d, at scale %.4g", shot.Tick, shot.Width, shot.Height, shot.Scale)
	if request.Region != nil {
		line += fmt.Sprintf(", from %d,%d", request.Region.X, request.Region.Y)
	}
	r.say(line)
	r.set("tick", shot.Tick)
	r.set("width", shot.Width)
	r.set("height", shot.Height)
	r.set("scale", shot.Scale)
	return nil
}

// screenshotWithin takes smaller and smaller pictures, until one fits a budget in bytes.
func (c *call) screenshotWithin(request rpc.Screenshot, budget int) (rpc.ScreenshotResult, []byte, error) {
	request.Base64 = true
	request.MaxSize = min(cmp.Or(request.MaxSize, defaultSide), maxSide)
	for {
		shot, err := session.Await(c.ctx, c.game.Session, request)
		if err != nil {
			return shot, nil, err
		}
		png, err := base64.StdEncoding.DecodeString(shot.Data)
		if err != nil {
			return shot, nil, rpc.AsError(err, rpc.KindMismatch)
		}
		if len(png) <= budget {
			return shot, png, nil
		}
		request.MaxSize = max(shot.Width, shot.Height) * 3 / 4
	}
}
