package e2e

import (
	"runtime"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
	"github.com/ebipilot/ebipilot/testkit"
)

// everyBrowserTest is set by the browser build tag. Without it, only a short part of the suite runs in a browser.
var everyBrowserTest bool

// platform is where a test of the conformance suite runs.
type platform struct {
	engine  string
	browser bool
}

func (p platform) String() string {
	if p.browser {
		return p.engine + "_in_a_browser"
	}
	return p.engine
}

// launch launches one of the games in testdata/games through the testkit.
func (p platform) launch(t *testing.T, game string, opts ...testkit.Option) *testkit.Game {
	t.Helper()
	if !p.browser {
		return launchGame(t, p.engine, game, opts...)
	}
	// A page has no package variables through which to find the files that a game embeds, so it needs their folder.
	dir := gameSource(t, p.engine, game)
	return launchTarget(t, dir, append(opts, testkit.WithBrowser(), testkit.WithDir(dir))...)
}

// launchExample launches one of the engine's examples.
func (p platform) launchExample(t *testing.T, name string) *testkit.Game {
	t.Helper()
	target := protocol.EngineModule + "/examples/" + name + "@" + p.engine
	return launchTarget(t, target, testkit.WithLaunch(script.Launch{Browser: p.browser}))
}

func isInBrowser(t *testing.T, g *testkit.Game) bool {
	t.Helper()
	return call(t, g.Client(), rpc.Status{}).Browser != ""
}

// onPlatforms is onEngines for a test that must pass in a browser too, where "make browser" runs it.
func onPlatforms(t *testing.T, test func(t *testing.T, on platform)) { runOnPlatforms(t, nil, test) }

// onPlatformsAndOneBrowser is onPlatforms for a test that always runs in a browser, on the newest engine.
func onPlatformsAndOneBrowser(t *testing.T, test func(t *testing.T, on platform)) {
	runOnPlatforms(t, []string{newestEngine(t)}, test)
}

func runOnPlatforms(t *testing.T, inBrowser []string, test func(t *testing.T, on platform)) {
	t.Parallel()
	switch {
	case runtime.GOOS == "windows":
		// Wine, under which these tests run, has no browser.
		inBrowser = nil
	case everyBrowserTest:
		inBrowser = engines(t)
	}
	var platforms []platform
	for _, engine := range engines(t) {
		platforms = append(platforms, platform{engine: engine})
	}
	for _, engine := range inBrowser {
		platforms = append(platforms, platform{engine: engine, browser: true})
	}
	for _, on := range platforms {
		t.Run(on.String(), func(t *testing.T) {
			t.Parallel()
			test(t, on)
		})
	}
}
