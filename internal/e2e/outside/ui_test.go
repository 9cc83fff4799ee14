package outside

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// These are pixels of the game's labels.
var (
	addLabel   = image.Pt(112, 10)
	scoreLabel = image.Pt(12, 10)
)

func TestTheBundlesAreBuiltFromThePagesSource(t *testing.T) {
	source := filepath.Join(checkout, "internal/frontend/web/page")
	page := t.TempDir()
	report := t.TempDir()
	installPackages(t, source)
	run(t, 0, source, "node", "build.js", page, report)
	bundles := map[string]string{page: "internal/frontend/web/bundle", report: "internal/host/report/bundle"}
	for built, bundle := range bundles {
		for _, file := range must(os.ReadDir(built))(t) {
			want := must(os.ReadFile(filepath.Join(built, file.Name())))(t)
			if got := must(os.ReadFile(filepath.Join(checkout, bundle, file.Name())))(t); string(got) != string(want) {
				t.Errorf(`%s/%s is stale; run "make page"`, bundle, file.Name())
			}
		}
	}
}

// The jobs share one browser, one server and one build of the game.
func TestUI(t *testing.T) {
	shared := openUI(t)
	job := func(name string, test func(ui)) { t.Run(name, func(t *testing.T) { test(shared.forTest(t)) }) }
	job("a launch fails", testFailedLaunch)
	job("play", testPlay)
	job("actions keep their order", testOrder)
	job("a crash and a hang", testCrash)
	job("someone else's game", testAttach)
	job("a game that skips Draw", testSkipDraw)
	job("pick", testPick)
	job("state", testState)
	job("scrub", testScrub)
	job("record", testRecord)
	job("record in Go", testRecordInGo)
	job("tests", testSuite)
	job("compare", testCompare)
	job("explore", testExplore)
	job("themes", testThemes)
	// This comes last, so that the game need not be built again as it was.
	job("edit and see", testEditAndSee)
}

func testFailedLaunch(u ui) {
	u.await(".tests", "No tests yet")
	u.do(chromedp.SendKeys(chromedp.CSS("[name=args]"), "-nonesuch\r"))
	u.await(".launch .failure", "flag provided but not defined: -nonesuch")
	u.do(chromedp.SendKeys(chromedp.CSS("[name=engine]"), "newest\r"))
	u.await(".launch .failure", "newest")
}

func testPlay(u ui) {
	u.launch("")
	u.wantPlayerAt(10, 2)

	u.keyDown("ArrowRight")
	u.tap("F10", "F10", "F10")
	u.keyUp("ArrowRight")
	u.tap("F10")
	u.awaitFrame(5)
	u.wantPlayerAt(13, 2)

	// A tap between two ticks still lasts one.
	u.tap("ArrowRight", "F10", "F10")
	u.awaitFrame(7)
	u.do(chromedp.SetValue(chromedp.CSS("[name=zoom]"), "1"))
	u.wantPlayerAt(14, 1)

	u.clickScreen(addLabel)
	u.tap("F10")
	u.click("Log")
	u.await(".log", "8 <b>scored</b> 1")
	u.wantNoMarkup()

	u.tap("F9")
	u.awaitFrame(7)
	u.tap("F10")
	u.awaitFrame(8)

	u.tap("F7", "F8")
	u.await(".phase", "running")
	until[bool](u, `document.querySelector("canvas").dataset.tick > 20`)
	u.tap("F8")
	u.await(".phase", "paused")
	u.awaitFrame(u.tick())
	if speed := u.command("speed"); !strings.Contains(speed, "2x") {
		u.t.Errorf("after F7: %s", speed)
	}

	u.do(chromedp.Reload())
	u.await("h1", "./coins")
}

// Each key depends on what those before it have done.
func testOrder(u ui) {
	u.launch("")
	u.tapAtOnce("F2", "F2", "F2")
	u.await(".toolbar", "To play, click the screen")
	u.tapAtOnce("F2", "ArrowRight", "F10", "F10", "F10", "F9", "F9")
	u.awaitFrame(2)
	u.wantPlayerAt(11, 2)

	// The first tap comes while the page looks back, and the second at the present.
	u.tapAtOnce("ArrowRight", "F10", "F10", "F10", "ArrowRight", "F10", "F10")
	u.awaitFrame(7)
	u.command("expect", "player.x == 12")

	u.tapAtOnce("F7", "F7", "F7", "F6", "F8", "F8", "F9")
	u.await(".past", "Looking back")
	u.await(".phase", "paused")
	if speed := u.command("speed"); !strings.Contains(speed, "4x") {
		u.t.Errorf("after three times faster and once slower: %s", speed)
	}
}

func testCrash(u ui) {
	u.launch("")
	u.tap("F10", "KeyP", "F10")
	u.await(".problem", "The game has crashed")
	u.await(".problem", "<i>dropped</i> the coins")
	u.await(".problem pre", "main.(*game).Update")
	u.wantNoMarkup()
	u.click("Look at the tick before")
	u.click("Go on from here")
	u.await(".phase", "paused")
	u.awaitFrame(2)

	// A game that is stuck takes no input, which must not hold up a look back.
	u.command("set", "main.hangs", "true")
	u.clickScreen(image.Pt(50, 50))
	u.tap("F8")
	u.await(".problem", "The game is stuck")
	u.tap("ArrowRight")
	u.click("Look at the tick before")
	u.await(".past", "Looking back")
}

// attach launches a game as a command does, and opens it from the list. The test ends it.
func (u ui) attach(flags ...string) {
	u.t.Helper()
	u.command(append([]string{"launch", "--headless", "--paused", "--name", "theirs", "./coins"}, flags...)...)
	u.t.Cleanup(func() {
		u.click("End game")
		u.await(".start", "No game is running")
	})
	u.click("theirs")
}

func testAttach(u ui) {
	u.attach()
	u.awaitFrame(1)
	// Until the screen is clicked, nothing reaches the game. That click does not either.
	u.tap("ArrowRight")
	u.clickScreen(addLabel)
	u.command("input", "--key", "Right", "--duration_ticks", "4")
	u.awaitFrame(6)
	u.wantPlayerAt(14, 2)
	u.command("expect", "score == 0")

	u.command("rewind", "--to", "3")
	u.awaitFrame(3)
	u.command("release_all")

	// A key that is down when the tab goes is released.
	u.keyDown("ArrowRight")
	u.tap("F10")
	u.awaitFrame(5)
	u.do(chromedp.Reload())
	u.awaitFrame(5)
	u.command("step", "5")
	u.command("expect", "player.x == 13")
}

func testSkipDraw(u ui) {
	u.attach("--skip-draw")
	u.await(".viewport", "This game skips Draw")
	u.command("step", "3")
	u.click("Draw is skipped. Look anyway")
	u.awaitFrame(4)
}

func testThemes(u ui) {
	backgrounds := map[string]string{"light": "rgb(244, 245, 247)", "dark": "rgb(20, 23, 28)"}
	for theme, want := range backgrounds {
		features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: theme}}
		must(chromedp.Call(u.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features}))(u.t)
		if got := until[string](u, "getComputedStyle(document.body).backgroundColor"); got != want {
			u.t.Errorf("the %s theme's background is %s, want %s", theme, got, want)
		}
	}
}
