package outside

import (
	"os"
	"path/filepath"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func testSuite(u ui) {
	dir := filepath.Join(u.dir, "suite")
	noError(u.t, os.Mkdir(dir, 0o700))
	write := func(name, steps string) {
		script := `{"launch": {"target": "../coins"}, "commands": [` + steps + `]}`
		noError(u.t, os.WriteFile(filepath.Join(dir, name+".pilot.json"), []byte(script), 0o600))
	}
	write("still", `{"golden": {"name": "start"}}`)
	u.command("test", "--update", "suite")
	write("walk", `{"input": {"key": "Right", "duration_ticks": 100}}, {"golden": {"name": "start"}}, {"step": {}}`)
	u.do(chromedp.Reload())

	u.click("Run suite/still")
	u.await(".tests", "1 passed")
	u.click("Run all")
	u.await(".tests", "1 failed")
	u.await(".tests .failure", "walk.pilot.json:1")

	// The golden has the player on the left, and the game has drawn it further on.
	u.pressKey(".pictures input", kb.End)
	until[bool](u, `document.querySelector(".wipe .playhead").style.left === "100%"`)
	inGolden := u.findColor(".wipe", magenta)
	u.pressKey(".pictures input", kb.Home)
	until[bool](u, `document.querySelector(".wipe .playhead").style.left === "0%"`)
	if drawn := u.findColor(".wipe", magenta); inGolden.Empty() || drawn.Min.X <= inGolden.Max.X {
		u.t.Errorf("the slider shows the player at %v, and then at %v", inGolden, drawn)
	}

	u.click("Open suite/walk")
	u.awaitFrame(102)
	u.await(".notice", "golden")
	u.await(rowOf("player"), "x: 110")
	u.click("End game")
	u.await(".tests", "1 failed")

	u.click("Reject")
	u.await(".settled", "rejected")
	u.click("Run suite/walk")
	u.click("Accept as the golden")
	u.await(".settled", "accepted")
	u.command("test", "suite/walk.pilot.json")
}
