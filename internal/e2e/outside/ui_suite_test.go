package outside

import (
	"os"
	"path/filepath"
	"strings"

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
	const (
		walk   = `{"input": {"key": "Right", "duration_ticks": 100}}, `
		checks = `{"golden": {"name": "start"}}, {"golden": {"name": "again"}}, {"golden": {"name": "text", "text": true}}`
	)
	write("still", checks)
	u.command("test", "--update", "suite")
	write("still", `{"step": {}}`)
	write("walk", `{"set": {"path": "motto", "value": "<b>new</b>"}}, `+walk+checks+`, {"step": {}}`)
	u.do(chromedp.Reload())

	u.click("Run suite/still")
	u.await(".tests", "1 passed")
	u.click("Run all")
	u.await(".tests", "1 failed")
	u.await(".tests .message", "walk.pilot.json:1")
	u.await(".golden .lines .new", "<b>new</b>")

	// The golden has the player on the left, and the game has drawn it further on.
	u.pressKey(".golden input", kb.End)
	inGolden := u.findColor(".compare", magenta)
	u.pressKey(".golden input", kb.Home)
	if drawn := u.findColor(".compare", magenta); inGolden.Empty() || drawn.Min.X <= inGolden.Max.X {
		u.t.Errorf("the slider shows the player at %v, and then at %v", inGolden, drawn)
	}
	u.click("Film, steps")
	u.await(".film output", "at tick 102")
	u.await(".steps", "Hold ArrowRight for 100 ticks")
	u.wantNoMarkup()

	u.click("Reject again.png")
	u.await(".settled", "rejected")
	u.click("Open suite/walk")
	u.awaitFrame(102)
	u.await(".script-failure", `golden "start" does not match`)
	u.await(rowOf("player"), "x: 110")
	u.click("End game")
	u.await(".settled", "rejected")

	u.click("Accept start.png")
	u.await(".settled", "start.png")
	u.click("Accept text.text.txt")
	u.await(".settled", "text.text.txt")
	out := run(u.t, 1, u.dir, ebipilot, "test", "suite/walk.pilot.json")
	if !strings.Contains(out, `golden "again" does not`) || strings.Count(out, "does not match") != 1 {
		u.t.Errorf("only the golden that was rejected should fail:\n%s", out)
	}
}
