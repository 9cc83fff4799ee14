package report

import (
	"bytes"
	"crypto/sha256"
	_ "embed" // The page's parts are embedded.
	"encoding/base64"
	"fmt"
	"html/template"
	"os"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/evidence"
	"github.com/ebipilot/ebipilot/internal/host/sentence"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

var (
	//go:embed page.html
	pageHTML string
	//go:embed page.css
	pageCSS string
	//go:embed page.js
	pageJS string
)

// maxPictureBytes limits the pictures of a page, so that a browser can open it however many tests fail.
const maxPictureBytes = 100 << 20

// pageFuncs are the functions that page.html calls.
var pageFuncs = template.FuncMap{
	"printable": words.Printable,
	"sentence":  sentence.Of,
	"answer":    answerOf,
	"count":     words.Count[int],
	"seconds":   func(seconds float64) string { return fmt.Sprintf("%.1f s", seconds) },
}

// page is the data for page.html.
type page struct {
	Run
	// Failures has the tests with an error, and Others the rest.
	Failures []failure
	Others   []Test

	Style  template.CSS
	Script template.JS
	// ScriptHash goes in the page's content security policy, so that no script but Script can run.
	ScriptHash string
}

// failure is a test with an error, as the page shows it. Its Evidence is never nil.
type failure struct {
	Test
	// ID numbers the page's failures from 1, for links to them.
	ID int
	// Mismatch is nil unless a golden failed.
	Mismatch *mismatch
	// LaterMismatches has one for each of Later.
	LaterMismatches []laterMismatch
	Film            []frame
	// Pending has, for each golden that failed, all that "ebipilot accept" needs.
	Pending []string
	// PicturesOmitted is set if the page had no room for the fields above.
	PicturesOmitted bool
}

// laterMismatch is a golden that failed after the test had. Its Mismatch is nil if its files could not be read.
type laterMismatch struct {
	Message  string
	Mismatch *mismatch
}

// frame is one picture of a filmstrip.
type frame struct {
	Tick int64
	// Source is empty if the frame looks like the one before. page.js then copies that one's.
	Source template.URL
}

// PagePath returns the file that WriteHTML writes in a folder.
func PagePath(dir string) string { return filepath.Join(dir, "index.html") }

// WriteHTML writes index.html in a folder, and returns its absolute path. The page needs no other file.
func (r Run) WriteHTML(dir string) (string, error) {
	layout, err := template.New("page").Funcs(pageFuncs).Parse(pageHTML)
	if err != nil {
		return "", err
	}
	var html bytes.Buffer
	if err := layout.Execute(&html, newPage(r)); err != nil {
		return "", err
	}
	path, err := filepath.Abs(PagePath(dir))
	if err != nil {
		return "", err
	}
	err = disk.Report.Write(path, html.Bytes())
	return path, err
}

func newPage(r Run) page {
	hash := sha256.Sum256([]byte(pageJS))
	p := page{
		Run:        r,
		Style:      template.CSS(pageCSS),
		Script:     template.JS(pageJS),
		ScriptHash: base64.StdEncoding.EncodeToString(hash[:]),
	}
	pictureBytes := 0
	for _, t := range r.Tests {
		if t.Error == nil {
			p.Others = append(p.Others, t)
			continue
		}
		f := failure{Test: t, ID: len(p.Failures) + 1}
		if f.Evidence == nil {
			f.Evidence = &evidence.Evidence{}
		}
		if pictureBytes > maxPictureBytes {
			f.PicturesOmitted = true
		} else {
			f.addPictures()
			pictureBytes += f.pictureBytes()
		}
		p.Failures = append(p.Failures, f)
	}
	return p
}

func (f *failure) addPictures() {
	f.Film = filmOf(f.Evidence)
	f.Mismatch = mismatchOf(f.Error.Difference)
	for _, later := range f.Later {
		shown := laterMismatch{Message: later.Message, Mismatch: mismatchOf(later.Difference)}
		f.LaterMismatches = append(f.LaterMismatches, shown)
	}
	for _, path := range f.PendingFiles() {
		if data, err := os.ReadFile(path); err == nil {
			f.Pending = append(f.Pending, pendingEncoding.EncodeToString(data))
		}
	}
}

// answerOf returns what the game said to a step, less what only repeats the step.
func answerOf(step evidence.Step) string {
	if step.Failed {
		return step.Said
	}
	if catalog.Of(step.Call).Result == reflect.TypeFor[rpc.Ack]() {
		_, warning, _ := strings.Cut(step.Said, "\n")
		return warning
	}
	if strings.Contains(sentence.Of(step.Call), step.Said) {
		return ""
	}
	return step.Said
}

// filmOf returns a test's last frames, or else its last screen alone.
func filmOf(e *evidence.Evidence) []frame {
	shots := e.Frames
	if shots == nil && e.Screen != nil {
		shots = []evidence.Frame{{Tick: e.Tick, PNG: e.Screen}}
	}
	var film []frame
	for i, shot := range shots {
		shown := frame{Tick: shot.Tick}
		if i == 0 || !bytes.Equal(shot.PNG, shots[i-1].PNG) {
			shown.Source = dataURL(shot.PNG)
		}
		film = append(film, shown)
	}
	return film
}

// pictureBytes returns about how much of the page the failure's pictures take. It ignores the small close-ups.
func (f failure) pictureBytes() int {
	size := 0
	for _, shown := range f.Film {
		size += len(shown.Source)
	}
	for _, pending := range f.Pending {
		size += len(pending)
	}
	for _, later := range f.LaterMismatches {
		size += later.Mismatch.pictureBytes()
	}
	return size + f.Mismatch.pictureBytes()
}

func dataURL(png []byte) template.URL {
	return template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(png))
}
