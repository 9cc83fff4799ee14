package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// progress shows tests as they run, and sums them up.
type progress struct {
	*app
	*statusLine
	total, done, failed int
	running             []string
	// unmute is the line that lets GitHub Actions read commands again.
	unmute string
}

func (a *app) newProgress(total int) *progress {
	p := &progress{app: a, statusLine: a.newStatusLine(), total: total}
	if report.OnGitHub() {
		var mute string
		mute, p.unmute = report.Inert()
		p.workflow(mute)
	}
	p.set("checking scripts and building games")
	return p
}

// workflow prints a command for GitHub Actions, which reads both streams.
func (p *progress) workflow(command string) {
	out := p.stdout
	if p.json {
		out = p.stderr
	}
	_, _ = fmt.Fprintln(out, command)
}

func (p *progress) say(text string) { p.above(func() { p.app.say(text) }) }

func (p *progress) started(t report.Test) {
	p.running = append(p.running, t.Name)
	p.refresh()
}

func (p *progress) refresh() {
	text := fmt.Sprintf("[%d/%d]", p.done, p.total)
	if p.failed > 0 {
		text += fmt.Sprintf(" %d failed", p.failed)
	}
	p.set(text + " " + strings.Join(p.running, ", "))
}

func (p *progress) finished(t report.Test) {
	p.running = slices.DeleteFunc(p.running, func(name string) bool { return name == t.Name })
	if p.done++; t.Error != nil {
		p.failed++
	}
	if !p.json && t.Status != report.Skipped {
		p.above(func() { p.printTest(t) })
	}
	p.refresh()
}

// If stdout is broken, the last line will say so.
func (p *progress) printTest(t report.Test) {
	word, colour := map[report.Status]string{report.Passed: "ok  ", report.Failed: "FAIL", report.Broken: "BAD "}[t.Status], red
	line := "  " + t.Name
	if t.Status == report.Passed {
		colour = green
	}
	if t.Status != report.Broken {
		line += fmt.Sprintf("  (%s, %.1fs)", words.Count(t.Tick, "tick"), t.Seconds)
	}
	for _, path := range t.Updated {
		line += "\n      wrote " + path
	}
	_, _ = fmt.Fprint(p.stdout, p.paint(colour, word))
	_ = p.printText(line)
}

// sumUp prints the failures in full, and where the files are. A summary that
// is an error is left to the caller.
func (p *progress) sumUp(r testResult, summary string) (err error) {
	p.set("")
	var lines, annotations []string
	told := map[string]bool{}
	for _, t := range r.Tests {
		// Many tests may share a build that is broken.
		if t.Error == nil || t.Status == report.Broken && told[t.Error.Message] {
			continue
		}
		told[t.Error.Message] = true
		explanation := strings.ReplaceAll(indent(t.Explanation()), "\n  \n", "\n\n")
		lines, annotations = append(lines, "", "--- "+t.Name, explanation), append(annotations, t.Annotation())
	}
	if lines != nil {
		lines = append(lines, "")
	}
	if c := r.Coverage; c != nil {
		lines = append(lines, fmt.Sprintf("coverage: %.1f%% of statements, in %s", 100*float64(c.Covered)/float64(max(c.Statements, 1)), c.Path))
	}
	if r.Report != "" {
		lines = append(lines, "report: "+r.Report)
	}
	if r.Error == nil {
		lines = append(lines, "OK: "+summary)
	}
	err = p.print(r, strings.Join(lines, "\n"))
	if p.unmute != "" {
		p.workflow(strings.Join(append([]string{p.unmute}, annotations...), "\n"))
	}
	return err
}
