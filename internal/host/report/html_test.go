package report

import (
	"image"
	"image/color"
	"image/draw"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/host/evidence"
	"github.com/ebipilot/ebipilot/internal/protocol/picture"
	"github.com/ebipilot/ebipilot/rpc"
)

var (
	grey  = color.RGBA{R: 0x40, G: 0x40, B: 0x40, A: 0xff}
	green = color.RGBA{G: 0xff, A: 0xff}
)

// pngWithDot returns a grey picture of 40 by 20 pixels, with the pixel at 10,5 in some colour.
func pngWithDot(t *testing.T, dot color.RGBA) []byte {
	t.Helper()
	p := image.NewRGBA(image.Rect(0, 0, 40, 20))
	draw.Draw(p, p.Rect, image.NewUniform(grey), image.Point{}, draw.Src)
	p.SetRGBA(10, 5, dot)
	data, err := picture.EncodeSmall(p)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func fileWithDot(t *testing.T, dot color.RGBA) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "picture.png")
	if err := os.WriteFile(path, pngWithDot(t, dot), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// goldenFailure returns a test whose golden, of a region that starts at 100,200, differs in one pixel.
func goldenFailure(t *testing.T) Test {
	t.Helper()
	failure := rpc.Errorf(rpc.KindExpectation, "1 pixel differs")
	failure.Difference = &rpc.Difference{
		Expected: fileWithDot(t, grey),
		Actual:   fileWithDot(t, green),
		Diff:     fileWithDot(t, picture.MarkedColor),
		Pixels:   1,
		Region:   rpc.Box{X: 100, Y: 200, Width: 40, Height: 20},
		Box:      rpc.Box{X: 110, Y: 205, Width: 1, Height: 1},
	}
	frames := []evidence.Frame{
		{Tick: 1, PNG: pngWithDot(t, grey)},
		{Tick: 2, PNG: pngWithDot(t, grey)},
		{Tick: 3, PNG: pngWithDot(t, green)},
	}
	gathered := &evidence.Evidence{Tick: 3, Frames: frames}
	gathered.Steps = []evidence.Step{
		{Call: rpc.Input{Key: "D", DurationTicks: 10}, Said: "input hold KeyD"},
		{Call: rpc.Touch{Text: "Go"}, Said: "touch tap\nWarning: it is covered"},
		{Call: rpc.Expect{Condition: "score >= 1"}, Said: "score >= 1"},
	}
	return Test{Name: "<b>menu", Status: Failed, Error: failure, Evidence: gathered}
}

func TestThePageShowsEachKindOfTest(t *testing.T) {
	run := Run{Tests: []Test{
		goldenFailure(t),
		{Name: "unbuilt", Status: Broken, Error: rpc.Errorf(rpc.KindBuild, "it does not build")},
		{Name: "title", Status: Passed},
		{Name: "lines", Status: Failed, Error: &rpc.Error{Difference: &rpc.Difference{Lines: []string{"- <a>", "+ b"}}}},
	}}
	path, err := run.WriteHTML(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	html, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	parts := []string{
		"1 broken, 2 failed, 1 passed",
		"<span class=\"gone\">- &lt;a&gt;\n</span><span class=\"new\">&#43; b\n</span>",
		"&lt;b&gt;menu",
		"it does not build",
		"<td>title</td>",
		"<td>110,205</td>",
		"#404040</td>",
		"#00ff00</td>",
		"--left:25.000%;--top:25.000%;--right:72.500%;--bottom:70.000%",
		"Hold D for 10 ticks\n        </td>",
		`<div class="faint">Warning: it is covered</div>`,
		"Expect score &gt;= 1\n        </td>",
		// A frame that repeats the one before it has no picture of its own.
		`data-tick="2"><img alt="">`,
		`data-tick="3"><img src="data:image/png;base64,`,
	}
	for _, part := range parts {
		if !strings.Contains(string(html), part) {
			t.Errorf("the page lacks %s", part)
		}
	}
}
