package outside

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func testCompare(u ui) {
	u.click("Compare")
	u.await(".start", "No comparison yet")
	u.click("Start a comparison")
	u.await(".job .failure", "Git")

	// The base has a faster player, so that the working tree stays as the other jobs need it.
	file := filepath.Join(u.dir, "coins", "main.go")
	source := must(os.ReadFile(file))(u.t)
	noError(u.t, os.WriteFile(file, []byte(strings.Replace(string(source), "player.x + 1", "player.x + 2", 1)), 0o600))
	commitAll(u.t, u.dir)
	noError(u.t, os.WriteFile(file, source, 0o600))
	for _, earlier := range []string{"suite", "playtests"} {
		noError(u.t, os.RemoveAll(filepath.Join(u.dir, earlier)))
	}
	const script = `{"commands": [{"step": {"ticks": 20}}, {"input": {"key": "Right", "duration_ticks": 40}}]}`
	noError(u.t, os.WriteFile(filepath.Join(u.dir, "walk.pilot.json"), []byte(script), 0o600))

	u.click("Start a comparison")
	u.await(".results h1", "1 of 1 run differs from HEAD")
	u.await(".results .message", "player.x was 12 and is now 11")
	u.await(".results .message", "player.x is written at main.go:42")
	u.await("figure.head output", "at tick 22")
	u.pressKey(".films input", kb.End)
	u.await("figure.base output", "at tick 52")
	base := u.findColor("figure.base .stage", magenta)
	if head := u.findColor("figure.head .stage", magenta); head.Empty() || head.Max.X >= base.Min.X {
		u.t.Errorf("the player is at %v in the base, and at %v in the head", base, head)
	}

	u.do(chromedp.Reload())
	u.click("Open walk.pilot.json at tick 22")
	u.awaitFrame(22)
	u.await(rowOf("player"), "x: 11")
	u.tap("F10")
	u.await(rowOf("player"), "x: 12")
	u.click("Go on from here")
	u.await(".toolbar", "To play, click the screen")
	u.command("expect", "ticks == 23")
	u.click("End game")
	u.await(".results h1", "1 of 1 run differs from HEAD")
}

func testExplore(u ui) {
	u.click("Explore")
	u.await(".start", "No search yet")
	until[bool](u, `document.querySelector("[name=target]").value === "./coins"`)
	position := chromedp.CSS("[name=position]")
	u.do(chromedp.SendKeys(position, "x,y,z\r"))
	u.await(".job .failure", "position")
	u.do(chromedp.SetValue(position, "player.x"))
	u.do(chromedp.SendKeys(chromedp.CSS("[name=goal]"), "player.x == 12\r"))
	u.await(".results h1", "the goal was reached")

	out := run(u.t, 1, u.dir, ebipilot, "explore", "./coins", "--out", "other/found", "--runs", "12", "--jobs", "1",
		"--keys", "Right,P", "--position", "player.x", "--skip-draw=false")
	u.do(chromedp.Reload())
	u.await(".results", "other/found")
	u.await(".results .disclosure", "<i>dropped</i> the coins")
	u.await(".heat + figcaption", "player.x from")
	if width := until[int](u, `document.querySelector(".heat").naturalWidth`); width < 2 {
		u.t.Errorf("the heat map has %d tiles after\n%s", width, out)
	}
	size := until[[2]int](u, `["width", "height"].map((side) => document.querySelector(".heat")[side])`)
	if size[0] < 10*size[1] {
		u.t.Errorf("the heat map of one coordinate is shown at %v, and not as a strip", size)
	}
	u.wantNoMarkup()

	u.click("Open panic")
	u.await(".problem", "The game has crashed")
	u.await(".problem", "<i>dropped</i> the coins")
	u.click("End game")
	u.click("Open goal")
	u.await(rowOf("player"), "x: 12")
	u.click("End game")
	u.await(".results h1", "the goal was reached")
}
