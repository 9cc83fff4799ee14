package outside

import (
	"os"
	"path/filepath"
	"strings"
)

func testRecordInGo(u ui) {
	u.launch("")
	u.tap("ArrowRight", "F10", "F10")
	u.awaitFrame(3)
	u.clickScreen(addLabel)
	u.tap("F10", "F10")
	u.awaitFrame(5)
	u.click("Record")
	u.submit("Add check", `score == 1 && text("<u>gold</u>")`)
	u.await(".record", "1 check")
	u.submit("Add golden", "in-go")
	u.await(".record", "2 checks")
	u.submit("Save Go test", "first coin")
	u.await(".notice[data-error=true]", "cannot be a name")
	u.submit("Save Go test", "first-coin")
	u.await(".notice", "Saved TestFirstCoin in playtests/first-coin_test.go")

	path := filepath.Join(u.dir, "playtests", "first-coin_test.go")
	source := string(must(os.ReadFile(path))(u.t))
	for _, part := range []string{`Text: "Add"`, "game.Expect(`score == 1 && text(", `game.Golden("in-go")`} {
		if !strings.Contains(source, part) {
			u.t.Errorf("the test lacks %s:\n%s", part, source)
		}
	}
	// In two steps, the testkit is built as package e2e has built it, and the game as the page has.
	program := filepath.Join(u.t.TempDir(), "playtests.test")
	run(u.t, 0, u.dir, "env", "CGO_ENABLED=0", "go", "test", "-c", "-o", program, "./playtests")
	if out := run(u.t, 0, filepath.Dir(path), program, "-test.v"); !strings.Contains(out, "PASS: TestFirstCoin") {
		u.t.Error(out)
	}

	// Once it has been edited, the file is the user's.
	noError(u.t, os.WriteFile(path, []byte(source+"\n// Mine.\n"), 0o600))
	u.submit("Save Go test", "first-coin")
	u.await(".notice[data-error=true]", "exists already")
}
