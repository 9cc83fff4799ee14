package outside

import (
	"bufio"
	"encoding/json"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// pageTimeout is how long the page has to show what a test waits for. Slow work that it reports, such as a
// build, does not count.
const pageTimeout = 30 * time.Second

// ui is the page of "ebipilot ui" in Chromium, for a project that has the game testdata/coins.
type ui struct {
	page
	dir, url string
}

// newProject returns a module with the game, on the same engine as the examples.
func newProject(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	noError(t, os.CopyFS(dir, os.DirFS("testdata")))
	read := func(path string) []byte { return must(os.ReadFile(filepath.Join(checkout, path)))(t) }
	noError(t, os.WriteFile(filepath.Join(dir, "go.mod"), read("examples/go.mod"), 0o600))
	// The examples have no sound. With the test games' checksums, go can add the modules for that from its cache.
	sums := append(read("examples/go.sum"), read("internal/e2e/testdata/games/go.sum")...)
	noError(t, os.WriteFile(filepath.Join(dir, "go.sum"), sums, 0o600))
	run(t, 0, dir, "go", "mod", "edit", "-replace=github.com/ebipilot/ebipilot="+checkout)
	run(t, 0, dir, "go", "list", "-mod=mod", "-deps", "./coins")
	return dir
}

// startServer runs a command that serves until Ctrl-C, and returns the URL that it prints.
func startServer(t testing.TB, dir string, args ...string) string {
	t.Helper()
	cmd := exec.Command(ebipilot, append(args, "--json")...)
	cmd.Dir = dir
	cmd.Stderr = os.Stderr
	stdout := must(cmd.StdoutPipe())(t)
	noError(t, cmd.Start())
	t.Cleanup(func() {
		noError(t, cmd.Process.Signal(os.Interrupt))
		noError(t, cmd.Wait())
		list := must(exec.Command(ebipilot, "list").Output())(t)
		if strings.Contains(string(list), "coins") {
			t.Errorf("the server has left games running:\n%s", list)
		}
	})
	var printed struct{ URL string }
	noError(t, json.Unmarshal(must(bufio.NewReader(stdout).ReadBytes('\n'))(t), &printed))
	return printed.URL
}

func openUI(t testing.TB) ui {
	t.Helper()
	dir := newProject(t)
	// A page that waits for a stuck game to answer then outlasts pageTimeout.
	url := startServer(t, dir, "ui", "--no-open", "--deadline", (2 * pageTimeout).String())
	u := ui{page: openURL(t, url), dir: dir, url: url}
	u.do(chromedp.EmulateViewport(1280, 720))
	return u
}

// forTest returns the same page, on its start view, for a subtest.
func (u ui) forTest(t testing.TB) ui {
	t.Helper()
	u.t = t
	u.do(chromedp.Navigate("about:blank"), chromedp.Navigate(u.url))
	return u
}

// command runs ebipilot in the project.
func (u ui) command(args ...string) string {
	u.t.Helper()
	return strings.TrimSpace(run(u.t, 0, u.dir, append([]string{ebipilot}, args...)...))
}

// launch starts the game, paused, from the start view. The test ends it.
func (u ui) launch(args string) {
	u.t.Helper()
	u.do(chromedp.Click(chromedp.CSS("[name=paused]")), chromedp.SendKeys(chromedp.CSS("[name=args]"), args+"\r"))
	shown := until[string](u, `document.querySelector("h1, .launch .failure")?.innerText`)
	if shown != "./coins" {
		u.t.Fatal(shown)
	}
	u.t.Cleanup(func() {
		u.click("End game")
		u.await(".start", "No game is running")
	})
	u.awaitFrame(1)
}

// until waits for a JavaScript expression to be true, and returns its value.
func until[T any](u ui, expression string) T {
	u.t.Helper()
	// chromedp.Poll can run in the page that a navigation has just replaced.
	const format = `(async () => {
		for (let start = Date.now(); Date.now() < start + %d; await new Promise((wake) => setTimeout(wake, 10))) {
			const value = %s;
			if (value) return value;
			if (document.querySelector(".progress")) start = Date.now();
		}
		throw "timed out";
	})()`
	poll := fmt.Sprintf(format, pageTimeout.Milliseconds(), expression)
	value, err := chromedp.Run(u.ctx, chromedp.Evaluate[T](poll, chromedp.EvalAwaitPromise))
	if err != nil {
		shown, _ := chromedp.Run(u.ctx, chromedp.Evaluate[string]("document.body.innerText"))
		u.t.Fatalf("waiting for %s: %v\nThe page shows:\n%s", expression, err, shown)
	}
	return value
}

// await waits for an element to have some text, whatever the space between its words.
func (u ui) await(selector, text string) {
	u.t.Helper()
	const format = `[...document.querySelectorAll(%q)].some((e) => e.innerText.replace(/\s+/g, " ").includes(%q))`
	until[bool](u, fmt.Sprintf(format, selector, text))
}

// awaitFrame waits for the picture of a tick, and for the rest of the page to know of that tick.
func (u ui) awaitFrame(tick int) {
	u.t.Helper()
	until[bool](u, fmt.Sprintf(`!!document.querySelector("canvas[data-tick='%d']")`, tick))
	until[bool](u, fmt.Sprintf(`document.querySelector("#tick").innerText === "%d"`, tick))
}

func (u ui) tick() int { return must(strconv.Atoi(u.text("#tick")))(u.t) }

// click clicks, with the mouse, the first enabled button whose label or text starts with some text.
func (u ui) click(name string) {
	u.t.Helper()
	const format = `(() => {
		const isNamed = (b) => !b.disabled && (b.ariaLabel ?? b.innerText).trim().startsWith(%q);
		const button = [...document.querySelectorAll("button")].find(isNamed);
		button?.scrollIntoView({ block: "nearest" });
		const box = button?.getBoundingClientRect();
		return box && [box.x + box.width / 2, box.y + box.height / 2];
	})()`
	at := until[[2]float64](u, fmt.Sprintf(format, name))
	u.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, at[0], at[1]), chromedp.MouseClickXY(at[0], at[1]))
}

// onScreen returns where in the page the middle of one of the game's pixels is.
func (u ui) onScreen(pixel image.Point) (x, y float64) {
	u.t.Helper()
	const format = `(() => {
		const canvas = document.querySelector("canvas");
		const box = canvas.getBoundingClientRect();
		return [box.x + (%d.5 * box.width) / canvas.width, box.y + (%d.5 * box.height) / canvas.height];
	})()`
	at := until[[2]float64](u, fmt.Sprintf(format, pixel.X, pixel.Y))
	return at[0], at[1]
}

func (u ui) clickScreen(pixel image.Point) {
	u.t.Helper()
	u.do(chromedp.MouseClickXY(u.onScreen(pixel)))
}

func (u ui) keyEvent(kind input.DispatchKeyEventType, code string) {
	u.t.Helper()
	event := input.DispatchKeyEventParams{Type: kind, Code: code, Key: code}
	must(chromedp.Call(u.ctx, input.DispatchKeyEvent, event))(u.t)
}

func (u ui) keyDown(code string) { u.keyEvent(input.DispatchKeyEventTypeRawKeyDown, code) }

func (u ui) keyUp(code string) { u.keyEvent(input.DispatchKeyEventTypeKeyUp, code) }

// tap presses and releases each of some keys, which are named as in KeyboardEvent.code.
func (u ui) tap(codes ...string) {
	u.t.Helper()
	for _, code := range codes {
		u.keyDown(code)
		u.keyUp(code)
	}
}

// tapAtOnce is tap with no time between the keys for the page to paint, or to hear from the server.
func (u ui) tapAtOnce(codes ...string) {
	u.t.Helper()
	const format = `%s.map((code) => ["keydown", "keyup"].map((type) =>
		document.activeElement.dispatchEvent(new KeyboardEvent(type, { code, key: code, bubbles: true })))).length`
	until[int](u, fmt.Sprintf(format, must(json.Marshal(codes))(u.t)))
}

// count returns how many elements match a selector now.
func (u ui) count(selector string) int {
	u.t.Helper()
	return until[[1]int](u, fmt.Sprintf(`[document.querySelectorAll(%q).length]`, selector))[0]
}

// wantPlayerAt checks that the screen shows the player's 9 by 9 pixels at an x, sharp, at a zoom.
func (u ui) wantPlayerAt(x, zoom int) {
	u.t.Helper()
	want := image.Rect(x*zoom, 100*zoom, (x+9)*zoom, 109*zoom)
	if got := u.findColor("canvas", magenta); got != want {
		u.t.Errorf("the player is shown at %v, want %v", got, want)
	}
}

// wantNoMarkup fails if the game's text has become elements.
func (u ui) wantNoMarkup() {
	u.t.Helper()
	if u.count("b, i, u") > 0 {
		u.t.Error("the game's text has been taken for HTML")
	}
}
