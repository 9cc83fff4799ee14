package testkit

import (
	"encoding/base64"
	"encoding/json"
	"image"
	"image/draw"
	"image/png"
	"math"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// Expect returns an error, with the values that it found, unless a condition
// such as "player.hp == 3" holds now.
func (g *Game) Expect(condition string) error {
	g.t.Helper()
	ack, err := call(g, rpc.Expect{Condition: condition})
	if ack.Warning != "" {
		g.t.Logf("testkit: Expect: %s", words.Printable(ack.Warning))
	}
	return err
}

// State reads the value at a path, such as "player.x" or "@stats.score", into
// a T by way of JSON. Integers are exact. T may be a struct with just the
// fields wanted; they must be exported, and match the game's ignoring case.
func State[T any](g *Game, path string) (T, error) { return read[T](g, "", path) }

// StateQuery reads the value at a path in a state exporter, or for the name ""
// in the game itself, as encoding/json would give it: numbers are float64.
func (g *Game) StateQuery(name, path string) (any, error) { return read[any](g, name, path) }

func read[T any](g *Game, name, path string) (T, error) {
	var value T
	r, err := call(g, rpc.State{Name: name, Path: path, Depth: 1000, Limit: math.MaxInt32})
	switch {
	case err != nil:
		return value, err
	case r.Truncated:
		return value, rpc.Errorf(rpc.KindRefused, "%q is too large or too deep to read whole; read a part of it", path)
	}
	if err := json.Unmarshal(r.Value, &value); err != nil {
		return value, rpc.Errorf(rpc.KindRefused, "%q is %.100s, which does not fit a %T: %v", path, r.Value, value, err)
	}
	return value, nil
}

// Entities returns the paths of the entities, in the game's donburi, ark and arche worlds, that have
// all the named components. A component's path is the entity's, a dot and its name.
func (g *Game) Entities(components ...string) ([]string, error) {
	r, err := call(g, rpc.Entities{With: components, Depth: 1, Limit: math.MaxInt32})
	return r.Paths, err
}

// Widgets returns the widgets of the game's ebitenui and debugui interfaces that are not hidden, each
// before those inside it.
func (g *Game) Widgets() ([]rpc.Widget, error) {
	r, err := call(g, rpc.Widgets{Limit: math.MaxInt32})
	return r.Widgets, err
}

// Set writes a value, by way of JSON, at a path in the game. A struct or a map
// merges into what is there. If it does not fit, nothing changes.
func (g *Game) Set(path string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return rpc.AsError(err, rpc.KindUsage)
	}
	return do(g, rpc.Set{Path: path, Value: data})
}

// Watch runs ticks, and returns the values at some paths before the first and after each.
func (g *Game) Watch(ticks int64, paths ...string) ([]rpc.Sample, error) {
	r, err := call(g, rpc.Watch{Path: paths, Ticks: ticks})
	return r.Samples, err
}

// Events returns what the game has emitted at a tick or later.
func (g *Game) Events(since int64) ([]rpc.Event, error) {
	r, err := call(g, rpc.Events{Since: since})
	return r.Events, err
}

// Perf returns how long the game's recent ticks took.
func (g *Game) Perf() (rpc.PerfResult, error) { return call(g, rpc.Perf{}) }

// Budget runs ticks, and returns an error if one of them goes over a bound:
//
//	g.Budget(rpc.Budget{Ticks: 60, Draws: new(int64(500))})
//
// Without bounds it only returns the figures.
func (g *Game) Budget(budget rpc.Budget) (rpc.Usage, error) {
	r, err := call(g, budget)
	return r.Usage, err
}

// RunCustom runs a command that the game has registered, and returns its response.
func (g *Game) RunCustom(name, request string) (string, error) {
	r, err := call(g, rpc.Custom{Name: name, Request: request})
	return r.Response, err
}

// Texts returns the lines of text on the screen, in reading order. To wait for
// one or check it, use a condition such as `text("GAME OVER")`.
func (g *Game) Texts() ([]rpc.Label, error) {
	r, err := call(g, rpc.Text{})
	return r.Texts, err
}

// Screenshot returns the last frame drawn, in the game's logical pixels.
func (g *Game) Screenshot() (*image.RGBA, error) {
	data, err := g.ScreenshotBase64()
	if err != nil {
		return nil, err
	}
	decoded, err := png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(data)))
	if err != nil {
		return nil, rpc.AsError(err, rpc.KindIO)
	}
	picture := image.NewRGBA(decoded.Bounds())
	draw.Draw(picture, picture.Rect, decoded, image.Point{}, draw.Src)
	return picture, nil
}

// ScreenshotToFile saves the last frame drawn as a PNG.
func (g *Game) ScreenshotToFile(path string) error { return do(g, rpc.Screenshot{Output: path}) }

// ScreenshotBase64 returns the last frame drawn as a PNG in base64.
func (g *Game) ScreenshotBase64() (string, error) {
	r, err := call(g, rpc.Screenshot{Base64: true})
	return r.Data, err
}

// Audio returns the game's audio players, and the levels of what they have played.
func (g *Game) Audio() (rpc.AudioResult, error) { return call(g, rpc.Audio{}) }
