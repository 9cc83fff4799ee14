package outside

import (
	"bytes"
	"fmt"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// magenta is a colour that the crates example does not have.
var magenta = color.RGBA{R: 0xff, B: 0xff, A: 0xff}

func TestTheExamplesPass(t *testing.T) {
	out := run(t, 0, t.TempDir(), ebipilot, "test", filepath.Join(checkout, "examples"))
	if passed := strings.Count("\n"+out, "\nok  "); passed < 20 {
		t.Errorf("only %d scripts have passed:\n%s", passed, out)
	}
}

// paintMagenta changes one pixel of a PNG file.
func paintMagenta(t *testing.T, file string, x, y int) {
	t.Helper()
	data := must(os.ReadFile(file))(t)
	picture := must(png.Decode(bytes.NewReader(data)))(t).(draw.Image)
	picture.Set(x, y, magenta)
	var changed bytes.Buffer
	noError(t, png.Encode(&changed, picture))
	noError(t, os.WriteFile(file, changed.Bytes(), 0o600))
}

func TestTheReportShowsOneChangedPixelOfASprite(t *testing.T) {
	dir := t.TempDir()
	noError(t, os.CopyFS(dir, os.DirFS(filepath.Join(checkout, "examples"))))
	run(t, 0, dir, "go", "mod", "edit", "-replace=github.com/ebipilot/ebipilot="+checkout)
	paintMagenta(t, filepath.Join(dir, "crates", "player.png"), 12, 5)
	run(t, 1, dir, ebipilot, "test", "crates", "--run", "undo|walls", "--report", "report")

	// The page must need no other file, so it is moved away from them.
	alone := filepath.Join(t.TempDir(), "index.html")
	noError(t, os.Rename(filepath.Join(dir, "report", "index.html"), alone))
	noError(t, os.RemoveAll(filepath.Join(dir, "ebipilot-results")))

	p := openPage(t, alone)
	p.wantText("h1", "1 failed, 1 passed")
	p.wantText(".close table", "80,129", "#6cb6ff", "#ff00ff")
	p.wantText(".steps .failed", "51", `Compare the screen with the golden "level1"`)
	p.wantText(".steps", "Hold ArrowRight for 21 ticks")
	p.wantText(".state", "player: {x: 1, y: 2}")
	checkCloseUps(t, p)
	checkSlider(t, p)
	checkFilmstrip(t, p)
	checkOutline(t, p)

	// The command that the page gives must show the failure again. sh takes the argument after its script as $0.
	command := p.text(".command code")
	out := run(t, 1, dir, "sh", "-c", `PATH="$0:$PATH"; `+command, filepath.Dir(ebipilot))
	if !strings.Contains(out, "80,129 is #ff00ff") {
		t.Errorf("%s gave:\n%s", command, out)
	}
}

// gapUnderOutline stretches the outline's box to the picture's bottom edge, and measures down to the caption.
const gapUnderOutline = `(() => {
	const ring = document.querySelector(".ring");
	ring.style.setProperty("--bottom", "0%");
	const style = getComputedStyle(ring);
	const end = ring.getBoundingClientRect().bottom + parseFloat(style.outlineOffset) + parseFloat(style.outlineWidth);
	return ring.closest("figure").querySelector("figcaption").getBoundingClientRect().top - end;
})()`

func checkOutline(t *testing.T, p page) {
	if gap := must(chromedp.Run(p.ctx, chromedp.Evaluate[float64](gapUnderOutline)))(t); gap <= 0 {
		t.Errorf("the outline reaches %v pixels into the caption", -gap)
	}
}

// checkCloseUps checks that the pixel is magnified in the actual picture, and absent from the expected one.
func checkCloseUps(t *testing.T, p page) {
	expected := p.findColor(".close figure:nth-child(1)", magenta)
	actual := p.findColor(".close figure:nth-child(2)", magenta)
	if !expected.Empty() || actual.Dx() < 8 {
		t.Errorf("the close-ups have the pixel at %v and %v", expected, actual)
	}
}

// checkSlider checks that one end of the slider shows the expected picture, and the other end the actual one.
func checkSlider(t *testing.T, p page) {
	p.pressKey(".slider input", kb.End)
	expected := p.findColor(".compare", magenta)
	p.pressKey(".slider input", kb.Home)
	actual := p.findColor(".compare", magenta)
	if !expected.Empty() || actual.Empty() {
		t.Errorf("the slider's ends have the pixel at %v and %v", expected, actual)
	}
}

// checkFilmstrip follows the player, who is three cells to the right after the first step and ends where it starts.
func checkFilmstrip(t *testing.T, p page) {
	const cellSize = 32
	end := p.findColor(".film .stage", magenta)
	if end.Empty() {
		t.Error("the last frame lacks the pixel")
	}

	p.do(chromedp.Click(chromedp.CSS(`.steps tr[data-tick="23"]`)))
	p.wantText(".film output", "at tick 23")
	moved := p.findColor(".film .stage", magenta)
	if moved.Min.X < end.Min.X+3*cellSize {
		t.Errorf("the pixel is at %v after the first step, and at %v in the end", moved, end)
	}

	p.pressKey(".film input", kb.Home)
	start := p.findColor(".film .stage", magenta)
	if start != end {
		t.Errorf("the pixel is at %v at the start, and at %v in the end", start, end)
	}
}

// crashScript puts a text in the probe's state, and then makes it print and panic.
const crashScript = `{"commands": [
	{"set": {"path": "env", "value": %q}},
	{"input": {"key": "F1"}},
	{"input": {"key": "F2"}}
]}`

func TestTheReportShowsACrashAndKeepsTextAsText(t *testing.T) {
	const markup = `</pre><img src=x onerror=document.title='run'><script>document.title='run'</script>`
	const scriptName = `<b id="bold">.pilot.json`
	dir := t.TempDir()
	noError(t, os.WriteFile(filepath.Join(dir, scriptName), fmt.Appendf(nil, crashScript, markup), 0o600))
	probe := filepath.Join(checkout, "internal/e2e/testdata/games/probe")
	run(t, 1, dir, ebipilot, "test", "--launch", probe, "--report", ".")

	p := openPage(t, filepath.Join(dir, "index.html"))
	p.wantText("h2", scriptName)
	p.wantText(".message", "panicked in Update at tick 9: boom")
	p.wantText(".stack", "main.explode")
	p.wantText(".log", `[2] err 2 \u001b[31mred`)
	p.wantText(".steps", markup)
	p.wantText(".state", "<script>")

	countElements := chromedp.Evaluate[int](`document.querySelectorAll("b, script, img[onerror]").length`)
	if n := must(chromedp.Run(p.ctx, countElements))(t); n != 1 {
		t.Errorf("the page has %d elements like those in the markup; want only its own script", n)
	}
}
