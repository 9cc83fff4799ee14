package outside

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// browserTimeout bounds all that a test does with one page.
const browserTimeout = 15 * time.Minute

// page is a page that is open in Chromium.
type page struct {
	t   testing.TB
	ctx context.Context
}

func openPage(t testing.TB, file string) page {
	t.Helper()
	return openURL(t, "file://"+file)
}

// openURL opens a page in a new browser. The test fails if the page ever asks for anything that is not
// under its URL, or reports an error.
func openURL(t testing.TB, url string) page {
	t.Helper()
	watcher := &pageWatcher{url: url}
	// Cleanups run last to first, so this one runs when the browser has stopped.
	t.Cleanup(func() { watcher.report(t) })

	// The test's own context ends before the cleanups, which would kill the browser before it can close.
	ctx, cancel := context.WithTimeout(context.Background(), browserTimeout)
	t.Cleanup(cancel)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, browserOptions(t)...)
	t.Cleanup(stopBrowser)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)

	noError(t, chromedp.Listen(ctx, watcher.onEvent))
	noError(t, chromedp.Do(ctx, chromedp.Navigate(watcher.url)))
	return page{t: t, ctx: ctx}
}

func browserOptions(t testing.TB) []chromedp.ExecAllocatorOption {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(must(exec.LookPath("chromium"))(t)),
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.WindowSize(1280, 1600),
	)
	if os.Geteuid() == 0 {
		// Chromium does not start as root with its sandbox on.
		options = append(options, chromedp.NoSandbox)
	}
	return options
}

// pageWatcher collects what a page should not do. Its methods may be called from any goroutine.
type pageWatcher struct {
	// url is the page itself, and starts all that the browser may fetch.
	url string

	mu       sync.Mutex
	problems []string
}

func (w *pageWatcher) onEvent(event any) {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		if !strings.HasPrefix(e.Request.URL, w.url) && !strings.HasPrefix(e.Request.URL, "data:") {
			w.problems = append(w.problems, "the page asked for "+e.Request.URL)
		}
	case *runtime.EventExceptionThrown:
		w.problems = append(w.problems, fmt.Sprint("the page threw ", e.ExceptionDetails))
	case *log.EventEntryAdded:
		w.problems = append(w.problems, "the browser says: "+e.Entry.Text)
	}
}

func (w *pageWatcher) report(t testing.TB) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, problem := range w.problems {
		t.Error(problem)
	}
}

func (p page) do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	noError(p.t, chromedp.Do(p.ctx, actions...))
}

// pressKey gives an element the focus, and presses a key.
func (p page) pressKey(selector chromedp.CSS, key string) {
	p.t.Helper()
	p.do(chromedp.Focus(selector), chromedp.KeyEvent(key))
}

func (p page) text(selector chromedp.CSS) string {
	p.t.Helper()
	return must(chromedp.Run(p.ctx, chromedp.Text(selector)))(p.t)
}

// wantText checks that an element's text has each of parts.
func (p page) wantText(selector chromedp.CSS, parts ...string) {
	p.t.Helper()
	text := p.text(selector)
	for _, part := range parts {
		if !strings.Contains(text, part) {
			p.t.Errorf("%s lacks %q:\n%s", selector, part, text)
		}
	}
}

// findColor returns the box around the pixels of one colour in an element, as the browser shows it.
func (p page) findColor(selector chromedp.CSS, c color.RGBA) image.Rectangle {
	p.t.Helper()
	imagesHaveLoaded := chromedp.Poll[bool](`[...document.images].every((image) => image.complete)`)
	must(chromedp.Run(p.ctx, imagesHaveLoaded))(p.t)
	data := must(chromedp.Run(p.ctx, chromedp.Screenshot(selector)))(p.t)
	picture := must(png.Decode(bytes.NewReader(data)))(p.t)

	var box image.Rectangle
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if color.RGBAModel.Convert(picture.At(x, y)) == c {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}
