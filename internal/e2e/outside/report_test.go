package outside

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

var magenta = color.RGBA{0xff, 0, 0xff, 0xff}

func TestTheExamplesPass(t *testing.T) {
	out := run(t, 0, t.TempDir(), ebipilot, "test", filepath.Join(checkout, "examples"))
	if n := strings.Count("\n"+out, "\nok  "); n < 20 {
		t.Errorf("there are only %d:\n%s", n, out)
	}
}

// page is a report in Chromium.
type page struct {
	t   *testing.T
	ctx context.Context
}

// open fails the test if the page ever asks for anything, or reports an error.
func open(t *testing.T, file string) page {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(must(exec.LookPath("chromium"))(t)),
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.WindowSize(1280, 1600))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, stopWaiting := context.WithTimeout(context.Background(), 5*time.Minute)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	var mu sync.Mutex
	var faults []string
	t.Cleanup(func() {
		closeTab()
		stopBrowser()
		stopWaiting()
		mu.Lock()
		defer mu.Unlock()
		for _, fault := range faults {
			t.Error(fault)
		}
	})
	url := "file://" + file
	ok(t, chromedp.Listen(ctx, func(event any) {
		mu.Lock()
		defer mu.Unlock()
		switch e := event.(type) {
		case *network.EventRequestWillBeSent:
			if e.Request.URL != url && !strings.HasPrefix(e.Request.URL, "data:") {
				faults = append(faults, "the page asked for "+e.Request.URL)
			}
		case *runtime.EventExceptionThrown:
			faults = append(faults, fmt.Sprint("the page threw ", e.ExceptionDetails))
		case *log.EventEntryAdded:
			faults = append(faults, "the browser says: "+e.Entry.Text)
		}
	}))
	ok(t, chromedp.Do(ctx, chromedp.Navigate(url)))
	return page{t, ctx}
}

func (p page) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ok(p.t, chromedp.Do(p.ctx, steps...))
}

func (p page) reads(selector chromedp.CSS, parts ...string) {
	p.t.Helper()
	text := must(chromedp.Run(p.ctx, chromedp.Text(selector)))(p.t)
	for _, part := range parts {
		if !strings.Contains(text, part) {
			p.t.Errorf("%s lacks %q:\n%s", selector, part, text)
		}
	}
}

// paints returns the box of the pixels in which the browser shows an element in a colour.
func (p page) paints(selector chromedp.CSS, c color.RGBA) (box image.Rectangle) {
	p.t.Helper()
	must(chromedp.Run(p.ctx, chromedp.Poll[bool](`[...document.images].every((image) => image.complete)`)))(p.t)
	shot := must(png.Decode(bytes.NewReader(must(chromedp.Run(p.ctx, chromedp.Screenshot(selector)))(p.t))))(p.t)
	for i := range shot.Bounds().Dx() * shot.Bounds().Dy() {
		if x, y := i%shot.Bounds().Dx(), i/shot.Bounds().Dx(); color.RGBAModel.Convert(shot.At(x, y)) == c {
			box = box.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return box
}

func TestTheReportShowsOneChangedPixelOfASprite(t *testing.T) {
	dir := t.TempDir()
	ok(t, os.CopyFS(dir, os.DirFS(filepath.Join(checkout, "examples"))))
	run(t, 0, dir, "go", "mod", "edit", "-replace=github.com/ebipilot/ebipilot="+checkout)
	file := filepath.Join(dir, "crates", "player.png")
	sprite := must(png.Decode(bytes.NewReader(must(os.ReadFile(file))(t))))(t).(draw.Image)
	sprite.Set(12, 5, magenta)
	var changed bytes.Buffer
	ok(t, png.Encode(&changed, sprite))
	ok(t, os.WriteFile(file, changed.Bytes(), 0o600))
	run(t, 1, dir, ebipilot, "test", "crates", "--run", "undo|walls", "--report", "report")

	// The page is all that there is of it.
	alone := filepath.Join(t.TempDir(), "index.html")
	ok(t, os.Rename(filepath.Join(dir, "report", "index.html"), alone))
	ok(t, os.RemoveAll(filepath.Join(dir, "ebipilot-results")))
	p := open(t, alone)
	p.reads("h1", "1 failed, 1 passed")
	p.reads(".close table", "80,129", "#6cb6ff", "#ff00ff")
	p.reads(".steps .failed", "51", `{"golden": {"name": "level1"}}`)
	p.reads(".state", "player: {x: 1, y: 2}")
	if was, now := p.paints(".close figure:nth-child(1)", magenta), p.paints(".close figure:nth-child(2)", magenta); !was.Empty() || now.Dx() < 8 {
		t.Errorf("the close-ups have the pixel at %v and %v", was, now)
	}

	p.do(chromedp.Focus(chromedp.CSS(".slider input")), chromedp.KeyEvent(kb.End))
	expected := p.paints(".compare", magenta)
	p.do(chromedp.KeyEvent(kb.Home))
	if actual := p.paints(".compare", magenta); !expected.Empty() || actual.Empty() {
		t.Errorf("the slider's ends have the pixel at %v and %v", expected, actual)
	}

	// The player ends where it starts, and is three cells to the right after the first step.
	end := p.paints(".film .stage", magenta)
	p.do(chromedp.Click(chromedp.CSS(`.steps tr[data-tick="23"]`)))
	p.reads(".film output", "at tick 23")
	pushed := p.paints(".film .stage", magenta)
	p.do(chromedp.Focus(chromedp.CSS(".film input")), chromedp.KeyEvent(kb.Home))
	if start := p.paints(".film .stage", magenta); end.Empty() || start != end || pushed.Min.X < end.Min.X+3*32 {
		t.Errorf("the filmstrip has the pixel at %v, %v and %v", start, pushed, end)
	}

	command := must(chromedp.Run(p.ctx, chromedp.Text(chromedp.CSS(".command code"))))(t)
	if out := run(t, 1, dir, "sh", "-c", `PATH="$0:$PATH"; `+command, filepath.Dir(ebipilot)); !strings.Contains(out, "80,129 is #ff00ff") {
		t.Errorf("%s gave:\n%s", command, out)
	}
}

func TestTheReportShowsACrashAndKeepsTextAsText(t *testing.T) {
	const markup = `</pre><img src=x onerror=document.title='run'><script>document.title='run'</script>`
	dir, probe := t.TempDir(), filepath.Join(checkout, "internal/e2e/testdata/games/probe")
	script := fmt.Sprintf(`{"commands": [{"set": {"path": "env", "value": %q}}, {"input": {"key": "F1"}}, {"input": {"key": "F2"}}]}`, markup)
	ok(t, os.WriteFile(filepath.Join(dir, `<b id="bold">.pilot.json`), []byte(script), 0o600))
	run(t, 1, dir, ebipilot, "test", "--launch", probe, "--report", ".")

	p := open(t, filepath.Join(dir, "index.html"))
	p.reads("h2", `<b id="bold">.pilot.json`)
	p.reads(".message", "panicked in Update at tick 9: boom")
	p.reads(".stack", "main.explode")
	p.reads(".log", `[2] err 2 \u001b[31mred`)
	p.reads(".steps", markup)
	p.reads(".state", "<script>")
	if n := must(chromedp.Run(p.ctx, chromedp.Evaluate[int](`document.querySelectorAll("b, script, img[onerror]").length`)))(t); n != 1 {
		t.Errorf("the page has %d such elements, where its own script is one", n)
	}
}
