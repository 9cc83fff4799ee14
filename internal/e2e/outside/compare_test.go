package outside

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// commitAll makes a folder a Git repository with one commit.
func commitAll(t testing.TB, dir string) {
	t.Helper()
	run(t, 0, dir, "git", "init")
	run(t, 0, dir, "git", "add", ".")
	run(t, 0, dir, "git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "--message=Base")
}

func TestTheReportOfAComparisonShowsBothFilms(t *testing.T) {
	dir := t.TempDir()
	noError(t, os.CopyFS(dir, os.DirFS(filepath.Join(checkout, "examples"))))
	run(t, 0, dir, "go", "mod", "edit", "-replace=github.com/ebipilot/ebipilot="+checkout)
	commitAll(t, dir)
	file := filepath.Join(dir, "crates", "draw.go")
	source := strings.Replace(string(must(os.ReadFile(file))(t)), "R: 0x5f, G: 0xc9, B: 0x7a", "R: 0xff, B: 0xff", 1)
	noError(t, os.WriteFile(file, []byte(source), 0o600))
	run(t, 1, dir, ebipilot, "compare", "crates/walls.pilot.json", "--report", "report")

	p := openPage(t, filepath.Join(dir, "report", "index.html"))
	p.wantText("h1", "1 of 1 run differs from HEAD")
	p.wantText(".note", "changed: goalColor at crates/draw.go")
	p.wantText("figure.head output", "at tick 1")
	p.pressKey(".films input", kb.End)
	p.wantText("figure.base output", "at tick 61")
	base := p.findColor("figure.base .stage", magenta)
	head := p.findColor("figure.head .stage", magenta)
	if !base.Empty() || head.Empty() {
		t.Errorf("the new colour is at %v in the base, and at %v in the head", base, head)
	}
}
