package e2e

import (
	"bufio"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
)

// userModule returns a module outside the checkout that requires ebipilot. It has the test games, and one package
// of tests from testdata/api.
func userModule(t *testing.T, engine, tests string) string {
	t.Helper()
	dir := copyDir(t, gamesModule(t, engine))
	noError(t, os.CopyFS(filepath.Join(dir, tests), os.DirFS("testdata/api/"+tests)))
	run(t, dir, nil, "go", "mod", "edit",
		"-go=1.26.0",
		"-require="+protocol.Module+"@v0.0.0",
		"-replace="+protocol.Module+"="+checkout,
	)
	run(t, dir, nil, "go", "mod", "tidy")
	return dir
}

// userTests runs the tests of testdata/api/user in a userModule. It leaves the go command's test cache on.
type userTests struct {
	dir     string
	runtime string
}

func (u userTests) env(more ...string) []string {
	return append([]string{rundir.EnvDir + "=" + u.runtime, "CGO_ENABLED=0"}, more...)
}

// pass runs a test that must pass, with some more environment variables.
func (u userTests) pass(t *testing.T, test string, env ...string) {
	t.Helper()
	run(t, u.dir, u.env(env...), "go", "test", "-run", test, "./user")
}

// fail runs a test that must fail, with some more environment variables, and returns its output.
func (u userTests) fail(t *testing.T, test string, env ...string) string {
	t.Helper()
	return runFailing(t, u.dir, u.env(env...), "go", "test", "-run", test, "./user")
}

// backdate makes a file, or all in a folder, an hour old. The go command caches a pass only if the files that the
// test read are not new.
func backdate(t *testing.T, root string) {
	t.Helper()
	past := time.Now().Add(-time.Hour)
	err := filepath.WalkDir(root, func(path string, _ os.DirEntry, err error) error {
		if err != nil {
			return err
		}
		return os.Chtimes(path, past, past)
	})
	noError(t, err)
}

func TestTestkitInAUsersModule(t *testing.T) {
	t.Parallel()
	u := userTests{
		dir:     userModule(t, newestEngine(t), "user"),
		runtime: shortTempDir(t),
	}
	backdate(t, u.dir)
	u.pass(t, "TestWalk")

	t.Run("a failure shows the game's output", u.testFailureShowsOutput)
	t.Run("a golden is written on request, and its failure leaves a report", u.testGolden)
	t.Run("the game dies with a killed test", u.testKilledTest)
	// This one comes last, because it breaks the game.
	t.Run("an edit to the game is not hidden by a cached pass", u.testEditedGame)
}

func (u userTests) testFailureShowsOutput(t *testing.T) {
	out := u.fail(t, "TestFails")
	wantContains(t, "the output", out, "expected x == 99; x was 0", `err 2 \u001b[31mred`)
	noError(t, checkNoFiles(u.runtime))
}

func (u userTests) testGolden(t *testing.T) {
	goldenFile := filepath.Join(u.dir, "user", "testdata", "walked.png")
	results := filepath.Join(u.dir, "user", "ebipilot-results", "TestGolden.failed")
	report := filepath.Join(results, "index.html")
	u.pass(t, "TestGolden", "STEPS=3", "EBIPILOT_UPDATE=1")

	out := u.fail(t, "TestGolden", "STEPS=4")
	wantContains(t, "the output", out, "2 pixels differ", "the report is "+report)
	wantContains(t, "the report", readFile(t, report),
		"<td>3,0</td>",
		"user_test.go:",
		"go test -run &#39;^TestGolden$&#39;",
		`<button type="button" data-tick="2">`,
		"x: 4",
	)

	// From the module's root, accept finds what a package's test has left.
	wantContains(t, "the output of accept", run(t, u.dir, nil, "ebipilot", "accept"), "OK: 1 golden accepted")
	backdate(t, goldenFile)
	u.pass(t, "TestGolden", "STEPS=4")
	if _, err := os.Stat(results); err == nil {
		t.Error("a pass has left the last failure's folder")
	}

	// That pass is in the cache, and must not hide that the golden is gone.
	noError(t, os.Remove(goldenFile))
	u.fail(t, "TestGolden", "STEPS=4")
}

func (u userTests) testKilledTest(t *testing.T) {
	program := filepath.Join(u.dir, "user.test")
	run(t, u.dir, u.env(), "go", "test", "-c", "-o", program, "./user")
	cmd := newCommand(t, filepath.Join(u.dir, "user"), u.env(), program, "-test.run=TestHangs")
	out := must(cmd.StdoutPipe())(t)
	noError(t, cmd.Start())
	firstLine := must(bufio.NewReader(out).ReadString('\n'))(t)
	gamePID := must(strconv.Atoi(strings.TrimSpace(firstLine)))(t)

	noError(t, cmd.Process.Kill())
	_ = cmd.Wait()
	wantGameGone(t, gamePID, u.runtime)
}

func (u userTests) testEditedGame(t *testing.T) {
	source := filepath.Join(u.dir, "probe", "main.go")
	writeFile(t, source, strings.Replace(readFile(t, source), "g.x++", "g.x += 2", 1))
	wantContains(t, "the output", u.fail(t, "TestWalk"), "x was 20")
}
