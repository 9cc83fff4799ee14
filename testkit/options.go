package testkit

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/internal/protocol/launch"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// Option changes how a game is started and driven.
type Option func(*config)

type config struct {
	game session.Options
	ctx  context.Context
	// results is the folder for failures, or empty for the default.
	results string
	// verification also has the scope of Rewind.
	verification session.Verification
}

// builds has each package built once for each run of the test binary.
var builds = build.Once{Built: build.Program.DeclareInputs}

func newConfig(opts []Option) config {
	c := config{ctx: context.Background()}
	c.verification.Runs = session.DefaultVerifyRuns
	for _, opt := range opts {
		opt(&c)
	}
	c.game.Timeout = cmp.Or(max(c.game.Timeout, 0), rpc.DefaultDeadline)
	c.game.Deadline = c.game.Timeout
	c.game.PrivateHome = true
	c.game.Builds = &builds
	c.game.Say = func(text string) { fmt.Fprintln(os.Stderr, "testkit:", words.Printable(text)) }
	return c
}

// WithContext cancels the build, the launch and every later call when ctx ends. They
// then fail with an error of kind [rpc.KindInterrupted]. The game still ends with the test.
func WithContext(ctx context.Context) Option { return func(c *config) { c.ctx = ctx } }

// WithTimeout sets how long the game has to draw its first frame, and how long
// any call may go without a tick passing. The default is 30 seconds. Building
// is not counted.
func WithTimeout(d time.Duration) Option { return func(c *config) { c.game.Timeout = d } }

// WithResults sets the folder in which a failed test gets one for its report,
// pictures, state and log. The default is ebipilot-results in the test's folder,
// or under "go test -artifacts" the test's artifact folder.
func WithResults(dir string) Option { return func(c *config) { c.results = dir } }

// WithIgnore leaves state paths, such as "enemies[*].sprite", out of what Verify, Rewind and Compare compare.
func WithIgnore(paths ...string) Option {
	return func(c *config) { c.verification.Ignore = append(c.verification.Ignore, paths...) }
}

// WithOnly makes Verify, Rewind and Compare compare these state paths, in place of the whole state.
func WithOnly(paths ...string) Option {
	return func(c *config) { c.verification.Only = append(c.verification.Only, paths...) }
}

// WithEveryTick makes Verify and Compare compare every tick, also of a state that is slow to hash.
func WithEveryTick() Option { return func(c *config) { c.verification.EveryTick = true } }

// WithLaunch sets any launch options, as a script's launch block does. It also reaches
// those that have no function of their own here. Paths are relative to the test's folder.
func WithLaunch(options script.Launch) Option {
	return func(c *config) { c.game.Options = launch.Merge(c.game.Options, options) }
}

// Without keeps launch options, by names such as "sandbox" or "args", from being set by the
// project's config file or a script's launch block.
func Without(names ...string) Option {
	return func(c *config) {
		for _, name := range names {
			launch.Pin(&c.game.Options, name)
		}
	}
}

// WithArgs adds to the game's command-line arguments.
func WithArgs(args ...string) Option {
	return func(c *config) { c.game.Args = append(slices.Clip(c.game.Args), args...) }
}

// WithEnv sets a variable in the game's environment.
func WithEnv(key, value string) Option {
	return WithLaunch(script.Launch{Env: map[string]string{key: value}})
}

// WithDir sets the folder that the game runs in. The default is the test's.
func WithDir(dir string) Option { return func(c *config) { c.game.Dir = dir } }

// WithSandbox keeps what the game writes, wherever that is, off the real files.
func WithSandbox() Option { return func(c *config) { c.game.Sandbox = true } }

// WithTags adds build tags.
func WithTags(tags ...string) Option { return WithLaunch(script.Launch{Tags: tags}) }

// WithEngine builds the game against a version of Ebitengine, such as "v2.9", in place of go.mod's.
func WithEngine(version string) Option { return WithLaunch(script.Launch{Engine: version}) }

// WithBrowser builds the game for js/wasm, and plays it in Chrome or Chromium.
// [WithLaunch] can add a device and a page.
func WithBrowser() Option { return func(c *config) { c.game.Browser = true } }

// WithAgainstNative makes Verify compare the states of the game's browser build and its native one.
func WithAgainstNative() Option {
	return func(c *config) { c.verification.Against = session.AgainstNative }
}

// WithRace builds the game with the race detector. A data race ends the game and fails the test.
func WithRace() Option { return func(c *config) { c.game.Race = true } }

// WithRealtime lets the game run in real time, for tests that sleep.
func WithRealtime() Option { return func(c *config) { c.game.Realtime = true } }

// WithHeaded gives the game a window, if there is a display.
func WithHeaded() Option { return func(c *config) { c.game.Headed = true } }

// WithSize sets the window's size, in place of the game's choice.
func WithSize(width, height int) Option {
	return func(c *config) { c.game.Size = rpc.Size{Width: width, Height: height} }
}

// WithGPU makes the game render on a GPU, and Launch fail if there is none.
func WithGPU() Option { return func(c *config) { c.game.GPU = true } }

// WithRenderAll renders every frame, and not only what is looked at. The pixels are the same.
func WithRenderAll() Option { return func(c *config) { c.game.Render = launch.RenderAll } }

// WithSkipDraw calls Draw only for a screenshot. It is for a game whose Draw
// changes nothing and does not build on earlier frames.
func WithSkipDraw() Option { return func(c *config) { c.game.SkipDraw = true } }

// WithSeed sets the seed of the game's math/rand, map order and start time. The
// default is 1, or with [WithRealtime] one picked at random, which a failed test logs.
func WithSeed(seed int64) Option { return func(c *config) { c.game.Seed = &seed } }

// WithoutSeed leaves the game's math/rand and map order random.
func WithoutSeed() Option { return func(c *config) { c.game.NoSeed = true } }

// WithSeedCrypto makes crypto/rand follow the seed too, for a game that seeds from it.
func WithSeedCrypto() Option { return func(c *config) { c.game.SeedCrypto = true } }

// WithRealClock gives the game the real time, in place of that of its ticks.
func WithRealClock() Option { return func(c *config) { c.game.RealClock = true } }

// WithTime starts the game's clock at a time. [WithZone] sets the zone that the game sees it in.
func WithTime(start time.Time) Option {
	return func(c *config) { c.game.Time = start.UTC().Format(time.RFC3339Nano) }
}

// WithZone puts the game in a time zone, such as "Europe/Berlin".
func WithZone(name string) Option { return func(c *config) { c.game.Zone = name } }
