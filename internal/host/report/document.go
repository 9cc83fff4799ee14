package report

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"strings"
	"sync"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/sentence"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// This file has what all the HTML reports share. The page of "ebipilot ui" shows pieces that the same templates make.

var (
	//go:embed *.html
	templateFiles embed.FS
	// "make page" builds these two from the page's source.
	//go:embed bundle/main.css
	style string
	//go:embed bundle/main.js
	pageScript string
)

// maxPictureBytes limits the pictures of a page, so that a browser can open it however many tests fail.
const maxPictureBytes = 100 << 20

// templates parses them at first use, which spares every other command the time.
var templates = sync.OnceValue(func() *template.Template {
	funcs := template.FuncMap{
		"printable": words.Printable,
		"sentence":  sentence.Of,
		"answer":    answerOf,
		"count":     words.Count[int],
		"seconds":   formatSeconds,
		"label":     func(o Outcome) string { return strings.ReplaceAll(string(o), "_", " ") },
		"dataURL":   dataURL,
		"heatMap": func(h Heat, most int) (template.URL, error) {
			png, err := h.picture(most)
			return dataURL(png), err
		},
	}
	return template.Must(template.New("").Funcs(funcs).ParseFS(templateFiles, "*.html"))
})

// heading is the top of a report.
type heading struct {
	// Facts is the line under the Verdict.
	Verdict, Facts string
	Failed         bool
}

// runFacts returns the Facts of a command that plays scripts.
func runFacts(command string, started time.Time, seconds float64, shard string) string {
	facts := []string{command, started.Format("2006-01-02 15:04:05 MST"), formatSeconds(seconds)}
	if shard != "" {
		facts = append(facts, "shard "+shard)
	}
	return strings.Join(facts, " · ")
}

// document is the data for the start and the end of a report's file.
type document struct {
	heading
	Style  template.CSS
	Script template.JS
	// ScriptHash goes in the page's content security policy, so that no script but Script can run.
	ScriptHash string
}

// newDocument returns one that has no script.
func newDocument(h heading) document { return document{heading: h, Style: template.CSS(style)} }

func (d document) withScript() document {
	hash := sha256.Sum256([]byte(pageScript))
	d.Script = template.JS(pageScript)
	d.ScriptHash = base64.StdEncoding.EncodeToString(hash[:])
	return d
}

// writePage writes the file that a template makes.
func writePage(path, name string, data any) error {
	var html bytes.Buffer
	if err := templates().ExecuteTemplate(&html, name, data); err != nil {
		return err
	}
	return disk.Report.Write(path, html.Bytes())
}

// renderer makes pieces of a report. It keeps the first error, and makes nothing after that.
type renderer struct{ err error }

func (r *renderer) render(name string, data any) template.HTML {
	var html strings.Builder
	if r.err == nil {
		r.err = templates().ExecuteTemplate(&html, name, data)
	}
	return template.HTML(strings.TrimSpace(html.String()))
}

func formatSeconds(seconds float64) string { return fmt.Sprintf("%.1f s", seconds) }

func dataURL(png []byte) template.URL {
	return template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(png))
}
