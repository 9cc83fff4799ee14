// Package launch declares the options that a game is launched with.
//
// An option is declared once, as a field of Options. Its flag, its field in a script's
// launch block and in the schema, its parameter in MCP, and its place in a recording
// all derive from that field. The game gets it in handoff.Config.
package launch

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// Options say which game to start, and how. [Field] explains the tags. The zero value of
// an option leaves it open. A recording lists the options in this order.
//
// Users know this type as script.Launch, so it has no methods: they would be public too.
type Options struct {
	Target string `json:"target" flag:"-" help:"a Go package's folder or import path, or an executable with the fork"`
	Module string `json:"module,omitempty" flag:"-" help:"a folder of the module that resolves an import path"`

	Seed       *int64 `json:"seed,omitempty" help:"the seed of math/rand, map order and the start time; 1 if paused, else random"`
	NoSeed     bool   `json:"no_seed,omitempty" help:"leave math/rand and map order random"`
	SeedCrypto bool   `json:"seed_crypto,omitempty" help:"seed crypto/rand too, for a game that seeds from it"`
	RealClock  bool   `json:"real_clock,omitempty" help:"give the game the real time, not that of its ticks"`
	Time       string `json:"time,omitempty" help:"the game's start time, as 2026-03-29T00:59:00Z"`
	Zone       string `json:"zone,omitempty" help:"the game's time zone, as Europe/Berlin"`

	Args []string          `json:"args,omitempty" flag:"-" help:"the game's arguments"`
	Env  map[string]string `json:"env,omitempty" help:"variables to add to the game's environment"`
	Dir  string            `json:"dir,omitempty" help:"the folder to run the game in"`
	Tags []string          `json:"tags,omitempty" set:"true" help:"build tags"`

	Engine string `json:"engine,omitempty" help:"an Ebitengine version in place of go.mod's, as v2.9"`

	Browser bool   `json:"browser,omitempty" help:"build for js/wasm, and play in Chrome or Chromium"`
	Device  string `json:"device,omitempty" enum:"desktop,phone" help:"with browser, what to emulate: desktop or phone"`
	Page    string `json:"page,omitempty" mcp:"-" help:"with browser, the game's own HTML file, or the folder to serve"`

	Sandbox bool `json:"sandbox,omitempty" help:"keep the game's writes off the real files"`

	Size     rpc.Size `json:"size,omitzero" help:"the window's size, such as 800x600, in place of the game's choice"`
	SkipDraw bool     `json:"skip_draw,omitempty" help:"call Draw only when someone looks, for a game whose Draw changes nothing"`
	GPU      bool     `json:"gpu,omitempty" help:"render on a GPU, or fail; a headless game on Linux otherwise renders in software"`
	Render   string   `json:"render,omitempty" enum:"observed,all" record:"-" help:"observed, to render only what is looked at, or all"`

	Fonts []Font `json:"fonts,omitempty" flag:"-" mcp:"-" help:"sprite-sheet fonts, whose text is then read"`

	// Desktop has only the fields that DesktopFields names.
	Desktop rpc.Desktop `json:"desktop,omitzero" flag:"-" help:"the starting window, monitor and keyboard"`

	// pinned has the names of the options that [Pin] was given.
	pinned []string
}

// RenderAll is the value of Options.Render that renders every frame.
const RenderAll = "all"

// DesktopFields are the fields of the verb desktop that a game can be launched with.
var DesktopFields = []string{"size", "scale", "monitor", "layout"}

// Pin makes an option of o replace the one that o is merged over, even if o leaves it open. That is
// how a flag turns off what a launch block or the config file turns on.
func Pin(o *Options, name string) { o.pinned = append(slices.Clip(o.pinned), name) }

// IsPinned reports whether [Pin] was given an option of o.
func IsPinned(o Options, name string) bool { return slices.Contains(o.pinned, name) }

// Merge returns under with every option that over sets or pins. Flags go over a launch block in this way.
func Merge(under, over Options) Options {
	// A choice about the seed replaces the opposite choice, instead of contradicting it.
	if over.NoSeed {
		under.Seed = nil
		under.SeedCrypto = false
	}
	if over.Seed != nil || over.SeedCrypto {
		under.NoSeed = false
	}
	// So does a choice about the clock.
	if over.RealClock {
		under.Time = ""
	}
	if over.Time != "" {
		under.RealClock = false
	}
	// Turning the browser off takes its options with it.
	if !over.Browser && IsPinned(over, "browser") {
		under.Device = ""
		under.Page = ""
	}
	for _, field := range Fields() {
		field.merge(&under, over)
	}
	under.pinned = append(slices.Clip(under.pinned), over.pinned...)
	return under
}

// Check refuses options that are out of range or contradict each other.
func Check(o Options) error {
	if o.NoSeed && (o.Seed != nil || o.SeedCrypto) {
		return errors.New("a game with no seed cannot be given one, for math/rand or for crypto/rand")
	}
	if !o.Browser && (o.Device != "" || o.Page != "") {
		return errors.New("device and page are for a game in a browser; give the option browser too")
	}
	if err := CheckTime(o); err != nil {
		return err
	}
	if err := CheckZone(o); err != nil {
		return err
	}
	if o.Size != (rpc.Size{}) {
		if _, err := rpc.ParseSize(o.Size.String()); err != nil {
			return err
		}
	}
	for _, name := range o.pinned {
		if !slices.Contains(Names(), name) {
			return fmt.Errorf("there is no launch option %q%s", name, words.DidYouMeanOrChoices(name, Names()))
		}
	}
	for name := range o.Env {
		if !IsVariableName(name) {
			return fmt.Errorf("%q cannot name a variable", name)
		}
	}
	for _, font := range o.Fonts {
		if err := CheckFont(font); err != nil {
			return err
		}
	}
	for _, field := range Fields() {
		if err := field.checkEnum(o); err != nil {
			return err
		}
	}
	_, err := View(o)
	return err
}

// MoveFiles returns the options with the path of each font's file, and of the page, changed by move.
func MoveFiles(o Options, move func(path string) string) Options {
	o.Fonts = moveFonts(o.Fonts, move)
	if o.Page != "" {
		o.Page = move(o.Page)
	}
	return o
}

// IsVariableName reports whether an environment variable can have this name.
func IsVariableName(name string) bool { return name != "" && !strings.Contains(name, "=") }

// View returns what the option desktop tells the game.
func View(o Options) (virtual.View, error) {
	view, err := virtual.ParseView(o.Desktop.Size, o.Desktop.Scale, o.Desktop.Monitor, o.Desktop.Layout)
	return view, catalog.InField("desktop", err)
}
