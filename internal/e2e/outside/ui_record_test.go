package outside

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"

	"github.com/chromedp/chromedp"
)

// submit types into the field of a form, in place of what it has, and presses Enter.
func (u ui) submit(label, text string) {
	u.t.Helper()
	field := fmt.Sprintf("input[aria-label=%q]", label)
	until[bool](u, fmt.Sprintf(`document.querySelector(%q)?.form.reset() === undefined`, field))
	u.do(chromedp.SendKeys(chromedp.CSS(field), text+"\r"))
}

func testRecord(u ui) {
	u.launch("")
	u.tap("ArrowRight", "F10", "F10")
	u.awaitFrame(3)
	u.clickScreen(addLabel)
	u.tap("F10", "F10")
	u.await(rowOf("score"), "1")
	u.click("Check score in the recording")
	u.await(".notice", "score == 1")
	u.tap("F4")
	u.await(".sidebar", "Nothing is picked")
	u.clickScreen(scoreLabel)
	u.click("Check this in the recording")
	u.await(".notice", `text("Score 1")`)

	u.click("Record")
	u.submit("Add check", "score == 2")
	u.await(".notice", "score was 1")
	u.submit("Add golden", "scored")
	u.await(".notice", "Wrote")
	u.await(".record", "3 checks")
	u.submit("Save test", "score")
	u.await(".notice", "Saved playtests/score.pilot.json")

	script := must(os.ReadFile(filepath.Join(u.dir, "playtests", "score.pilot.json")))(u.t)
	for _, part := range []string{`"text": "Add"`, "score == 1", "Score 1", `"name": "scored"`} {
		if !bytes.Contains(script, []byte(part)) {
			u.t.Errorf("the script lacks %s:\n%s", part, script)
		}
	}

	// A golden that exists is only compared with.
	u.command("input", "Right")
	u.submit("Add golden", "scored")
	u.await(".notice[data-error=true]", "pixels")
	u.command("test", "playtests/score.pilot.json")
}
