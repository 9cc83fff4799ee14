package report

import (
	"bytes"
	"html/template"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/evidence"
	"github.com/ebipilot/ebipilot/internal/host/sentence"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
)

// page is the data for the template "tests".
type page struct {
	Document document
	// Failures has the tests with an error, and Others the rest.
	Failures []failure
	Others   []Test
}

// failure is a test with an error, as the page shows it. Its Evidence is never nil.
type failure struct {
	Test
	// ID numbers the page's failures from 1, for links to them.
	ID int
	// Goldens has the one that Error is about, if any, and one for each of Later.
	Goldens []failedGolden
	Film    []frame
	// Pending has, for each golden that failed, all that "ebipilot accept" needs.
	Pending []string
	// PicturesOmitted is set if the page had no room for the fields above.
	PicturesOmitted bool
}

// failedGolden is one of a test's goldens.
type failedGolden struct {
	// LaterMessage is set for a golden that failed after the test had.
	LaterMessage string
	// Mismatch is nil if its files could not be read.
	Mismatch *mismatch
	// pending is the golden's file, if the check has left something to accept for it.
	pending string
}

func failedGoldenOf(d *rpc.Difference) failedGolden {
	g := failedGolden{Mismatch: mismatchOf(d)}
	if d != nil && d.Pending != "" {
		g.pending = d.Golden
	}
	return g
}

// frame is one picture of a filmstrip.
type frame struct {
	Tick int64
	// Source is empty if the frame looks like the one before. The script then copies that one's.
	Source template.URL
}

// PagePath returns the file that WriteHTML writes in a folder.
func PagePath(dir string) string { return filepath.Join(dir, "index.html") }

// WriteHTML writes index.html in a folder, and returns its absolute path. The page needs no other file.
func (r Run) WriteHTML(dir string) (string, error) {
	path, err := filepath.Abs(PagePath(dir))
	if err != nil {
		return "", err
	}
	return path, writePage(path, "tests", newPage(r))
}

// ShownFailure is a failure as its report has it, in pieces of HTML.
type ShownFailure struct {
	Summary template.HTML `json:"summary"`
	Goldens []ShownGolden `json:"goldens,omitempty"`
	// Evidence is empty if no game was played.
	Evidence template.HTML `json:"evidence"`
}

// ShownGolden is one of the goldens of a ShownFailure.
type ShownGolden struct {
	HTML template.HTML `json:"html"`
	// Pending is the golden's file, if there is something to accept for it.
	Pending string `json:"pending,omitempty"`
}

// ShownFailures returns the tests that have an error, by their names.
func (r Run) ShownFailures() (map[string]*ShownFailure, error) {
	var pieces renderer
	failures := map[string]*ShownFailure{}
	for _, f := range newPage(r).Failures {
		shown := &ShownFailure{Summary: pieces.render("summary", f), Evidence: pieces.render("evidence", f)}
		for _, g := range f.Goldens {
			shown.Goldens = append(shown.Goldens, ShownGolden{HTML: pieces.render("golden", g), Pending: g.pending})
		}
		failures[f.Name] = shown
	}
	return failures, pieces.err
}

func newPage(r Run) page {
	top := heading{
		Verdict: r.Summary(),
		Facts:   runFacts("ebipilot", r.Started, r.Seconds, r.Shard),
		Failed:  slices.ContainsFunc(r.Tests, func(t Test) bool { return t.Error != nil }),
	}
	p := page{Document: newDocument(top).withScript()}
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
	if f.Error.Difference != nil {
		f.Goldens = append(f.Goldens, failedGoldenOf(f.Error.Difference))
	}
	for _, later := range f.Later {
		g := failedGoldenOf(later.Difference)
		g.LaterMessage = later.Message
		f.Goldens = append(f.Goldens, g)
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
	for _, g := range f.Goldens {
		size += g.Mismatch.pictureBytes()
	}
	return size
}
