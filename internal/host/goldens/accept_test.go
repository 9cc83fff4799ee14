package goldens

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/golden"
	"github.com/ebipilot/ebipilot/internal/protocol/picture"
	"github.com/ebipilot/ebipilot/rpc"
)

var title = rpc.Golden{Name: "title"}

const titleFile = "src/testdata/title.png"

func TestAcceptWritesWhatAnUpdateWould(t *testing.T) {
	part := rpc.Golden{Name: "menu/part", Region: &rpc.Rect{X: 1, Y: 1, Width: 6, Height: 6}}
	own := rpc.Golden{Name: "title", PerRenderer: true}
	for file, step := range map[string]rpc.Golden{"title.png": title, "menu/part.png": part, "title@metal.png": own} {
		accepting := newCheckout(t)
		accepting.store(step, dots(1))
		accepting.fail("a", step, dots(3), "Metal")
		accepting.accept(Query{Names: []string{step.Name}}, false, Accepted)
		accepting.accept(Query{}, false)

		updating := newCheckout(t)
		updating.store(step, dots(1))
		step.Update = true
		if failure := updating.check("a", step, dots(3), "Metal"); failure != nil {
			t.Fatal(failure)
		}
		for _, name := range []string{"src/testdata/" + file, titleFile} {
			if accepting.read(name) != updating.read(name) || updating.read("src/testdata/"+file) == "" {
				t.Errorf("for %s, accept and update leave %s different", file, name)
			}
		}
	}
}

// failedRun returns a checkout in which a golden of each of two kinds has failed, with a report of that.
func failedRun(t *testing.T) checkout {
	c := newCheckout(t)
	c.store(title, dots(1))
	c.write("src/testdata/hp.state.txt", "# ebipilot golden, version 1\nhp = 1\n")
	test := report.Test{
		Name:  `<span hidden data-pending="AAAA">`,
		Error: c.check("a", title, dots(2), "llvmpipe"),
		Later: []*rpc.Error{c.checkLines("a", rpc.Golden{Name: "hp", State: []string{"hp"}}, "hp = 2")},
	}
	_, err := report.Run{Tests: []report.Test{test}}.WriteHTML(c.path("report"))
	c.must(err)

	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	c.must(writer.AddFS(os.DirFS(c.dir)))
	c.must(writer.Close())
	c.write("artifact.zip", archive.String())
	return c
}

func TestAcceptFromAnotherMachine(t *testing.T) {
	ci := failedRun(t)
	for _, source := range []string{"report/index.html", "report", disk.ResultsDir, "artifact.zip", "."} {
		for _, hasGit := range []bool{true, false} {
			c := newCheckout(t)
			c.store(title, dots(1))
			c.write("src/testdata/hp.state.txt", "# ebipilot golden, version 1\r\nhp = 1\r\n")
			q := Query{From: []string{ci.path(source)}}
			if !hasGit {
				c.must(os.RemoveAll(c.path(".git")))
				q.Dir = "src"
			}
			c.accept(q, false, Accepted, Accepted)
			if c.check("a", title, dots(2), "") != nil || !strings.HasSuffix(c.read("src/testdata/hp.state.txt"), "hp = 2\n") {
				t.Errorf("from %s, the goldens are not the new ones", source)
			}
			c.accept(q, false, Matches, Matches)
		}
	}
	// The run's own checkout has been left as it was.
	ci.accept(Query{}, false, Accepted, Accepted)
}

func TestWhatIsNoReport(t *testing.T) {
	c := failedRun(t)
	c.write("cut.zip", c.read("artifact.zip")[:200])
	causes := map[string]string{"cut.zip": "neither a report", "src/go.mod": "neither", "no": "not exist"}
	for source, cause := range causes {
		_, err := List(Query{Dir: c.dir, From: []string{source}})
		wantError(t, err, cause)
	}
	c.write("bad/a"+golden.PendingSuffix, `{"version": 2, "kind": 5}`)
	c.write("bad/b"+golden.PendingSuffix, `{"version": 1, "ki`)
	result := c.accept(Query{From: []string{"bad"}}, true, Unusable, Unusable)
	if text := result.String(); !strings.Contains(text, "needs a later ebipilot") || !strings.Contains(text, "damaged") {
		t.Error(text)
	}
}

// A file of version 1 must stay readable, whatever is written later.
func TestAStoredPendingFileFromWindows(t *testing.T) {
	c := newCheckout(t)
	c.write("a"+golden.PendingSuffix, `{"version": 1, "name": "hp", "kind": "state",
		"file": "D:/a/game/src/testdata/hp.state.txt", "in_repository": "src/testdata/hp.state.txt",
		"module": "game", "in_module": "testdata/hp.state.txt",
		"actual": "IyBlYmlwaWxvdCBnb2xkZW4sIHZlcnNpb24gMQpocCA9IDIK"}`)
	c.accept(Query{From: []string{"a" + golden.PendingSuffix}}, false, Accepted)
	if got := c.read("src/testdata/hp.state.txt"); got != "# ebipilot golden, version 1\nhp = 2\n" {
		t.Errorf("the golden is %q", got)
	}
}

func TestAcceptWritesOnlyGoldensOfThisProject(t *testing.T) {
	c := newCheckout(t)
	outside := checkout{t: t, dir: t.TempDir()}
	c.must(os.Symlink(outside.dir, c.path("linked")))
	c.must(os.Symlink(outside.path("new.png"), c.path("broken.png")))
	outside.store(title, dots(1))
	c.must(os.Symlink(outside.path(titleFile), c.path("own@metal.png")))
	before := outside.read(titleFile)

	data, err := os.ReadFile(c.check("a", title, dots(2), "Metal").Difference.Pending)
	c.must(err)
	pending, err := golden.ParsePending(data)
	c.must(err)
	up := "../" + filepath.Base(outside.dir) + "/new.png"
	for _, place := range []golden.Place{
		{File: outside.path("new.png")},
		{File: c.dir + "/" + up},
		{File: "new.png"},
		{InRepository: up},
		{InRepository: outside.path("new.png")},
		{InRepository: "linked/new.png"},
		{InRepository: "broken.png"},
		{InRepository: "own.png"},
		{InRepository: ".git/new.png"},
		{InRepository: "src/main.go"},
		{InRepository: "src/new.png", Module: "another"},
	} {
		pending.Place = place
		c.must(pending.Save(c.path("a" + golden.PendingSuffix)))
		c.accept(Query{From: []string{"a" + golden.PendingSuffix}}, true, Unusable)
	}
	if outside.read("new.png") != "" || outside.read(titleFile) != before {
		t.Error("a file outside the project was written")
	}

	pending.Place = golden.Place{InRepository: "src/new.png"}
	pending.Actual = []byte("package main")
	c.must(pending.Save(c.path("a" + golden.PendingSuffix)))
	c.accept(Query{From: []string{"a" + golden.PendingSuffix}}, true, Unusable)
}

func TestAReportDoesNotReplaceAPictureOfTheGame(t *testing.T) {
	c := newCheckout(t)
	plain, err := picture.Encode(dots(1))
	c.must(err)
	c.write("src/assets/title.png", string(plain))
	c.fail("a", rpc.Golden{Name: "title", Dir: "src/assets"}, dots(2), "")
	c.accept(Query{From: []string{disk.ResultsDir}}, false, Unmarked)
	c.accept(Query{From: []string{disk.ResultsDir}}, true, Accepted)
}

func TestAGoldenThatChangedSinceTheRun(t *testing.T) {
	c := newCheckout(t)
	c.store(title, dots(1))
	c.fail("a", title, dots(2), "")
	c.store(title, dots(3))
	c.accept(Query{}, false, Changed)
	c.must(os.Remove(c.path(titleFile)))
	c.accept(Query{}, false, Changed)
	c.store(title, dots(3))

	// A failure against the golden as it is now supersedes the older one.
	c.fail("b", title, dots(4), "")
	c.accept(Query{}, false, Accepted)
	if failure := c.check("b", title, dots(4), ""); failure != nil {
		t.Error(failure)
	}
	c.accept(Query{}, false)
}

func TestChecksThatLeaveDifferentPictures(t *testing.T) {
	c := newCheckout(t)
	masked := rpc.Golden{Name: "title", Region: &rpc.Rect{X: 2, Y: 2, Width: 6, Height: 6}}
	masked.Mask = rpc.Rects{{X: 3, Y: 3, Width: 1, Height: 1}}
	c.fail("a", masked, dots(3), "")
	c.fail("b", masked, dots(5), "")
	c.accept(Query{}, true, Conflict)
	// These two differ only under the mask.
	c.fail("b", masked, dots(4), "")
	c.accept(Query{}, false, Accepted)
}

func TestNames(t *testing.T) {
	c := newCheckout(t)
	c.fail("a", title, dots(1), "")
	c.fail("a", rpc.Golden{Name: "title", Dir: "src/other"}, dots(2), "")
	wantError(t, c.checkLines("a", rpc.Golden{Name: "title", Text: true}, `"Go"`), "is missing")
	for name, cause := range map[string]string{"title": "give the path of", "titel": `"title"`, "r.zip": "--from"} {
		_, err := Accept(Query{Dir: c.dir, Names: []string{"src/other/title.png", name}}, false)
		wantError(t, err, cause)
	}
	rejected, err := Reject(Query{Dir: c.dir, Names: []string{"src/other/title.png"}})
	if err != nil || len(rejected.Goldens) != 1 || c.read("src/other/title.png") != "" {
		t.Fatalf("got %v, %v", rejected, err)
	}
	c.accept(Query{Names: []string{"title"}}, false, Accepted, Accepted)
}

func TestOnlyTheLastCheckIsPending(t *testing.T) {
	c := newCheckout(t)
	c.store(title, dots(1))
	c.fail("a", title, dots(2), "")
	byCommand := c.step("", title)
	byCommand.Results = c.path(disk.ResultsDir)
	_, err := golden.Check(byCommand, dots(1), golden.Origin{})
	c.must(err)
	c.accept(Query{}, false)

	// A script that has since been renamed leaves a folder that no test empties.
	old := c.check("old", title, dots(2), "").Difference.Pending
	c.must(os.Chtimes(old, time.Unix(0, 0), time.Unix(0, 0)))
	run := report.Run{Started: time.Now(), Tests: []report.Test{{Error: c.check("new", title, dots(3), "")}}}
	c.must(Settle(c.path(disk.ResultsDir), run, map[string]string{c.path(titleFile): "other.pilot.json:3"}))
	c.accept(Query{}, false, Shared)
	c.accept(Query{}, true, Accepted)
}
