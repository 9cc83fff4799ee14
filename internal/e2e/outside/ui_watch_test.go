package outside

import (
	"os"
	"path/filepath"
	"strings"
)

func (u ui) awaitWatching(isWatching bool) {
	u.t.Helper()
	selector := ".watch:not([data-watching=true])"
	if isWatching {
		selector = ".watch[data-watching=true]"
	}
	u.await(selector, "Reload on save")
}

// originalStep is the line of the game that moves the player.
const originalStep = "g.player.x = (g.player.x + 1) % 150"

// saveStep saves the game with other code in place of originalStep.
func (u ui) saveStep(code string) {
	u.t.Helper()
	original := string(must(os.ReadFile("testdata/coins/main.go"))(u.t))
	edited := strings.Replace(original, originalStep, code, 1)
	noError(u.t, os.WriteFile(filepath.Join(u.dir, "coins", "main.go"), []byte(edited), 0o600))
}

// testEditAndSee leaves the game edited.
func testEditAndSee(u ui) {
	u.launch("")
	u.awaitWatching(true)
	u.keyDown("ArrowRight")
	u.tap("F10", "F10", "F10")
	u.keyUp("ArrowRight")
	u.tap("F10")
	u.awaitFrame(5)

	u.saveStep(`var _ int = "<b>"`)
	u.await(".save", "The build has failed coins/main.go")
	u.await(".save .failure", `cannot use "<b>"`)
	u.wantNoMarkup()
	u.tap("F10")
	u.awaitFrame(6)
	u.wantPlayerAt(13, 2)

	u.saveStep(`g.player.x += 10; g.motto = "<i>new</i>"`)
	u.await(".save", "Reloaded at tick 6 coins/main.go")
	u.await(".save li", "player.x 13 → 40")
	u.await(".save li", `motto "<u>gold</u>" → "<i>new</i>"`)
	u.await(".save", "The picture differs in")
	u.wantNoMarkup()
	before := u.findColor(".save figure:first-child", magenta)
	if after := u.findColor(".save figure:last-child", magenta); before.Empty() || after.Min.X <= before.Max.X {
		u.t.Errorf("the player is pictured at %v before the save, and at %v after it", before, after)
	}
	u.click("Close the last save's result")
	u.command("expect", "player.x == 40")
}
