package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// testProgress shows tests as they run. The suite calls it from one goroutine at a time.
type testProgress struct {
	app  *app
	line *statusLine

	total, done, failed int
	running             []string
	// unmute is the line that lets GitHub Actions read commands again. It is empty anywhere else.
	unmute string
}

func (a *app) newTestProgress(total int) *testProgress {
	p := &testProgress{app: a, line: a.newStatusLine(), total: total}
	if report.OnGitHub() {
		var mute string
		mute, p.unmute = report.Inert()
		p.workflowCommand(mute)
	}
	p.line.set("checking scripts and building games")
	return p
}

// workflowCommand prints a command for GitHub Actions, which reads both streams.
func (p *testProgress) workflowCommand(command string) {
	out := p.app.stdout
	if p.app.json {
		out = p.app.stderr
	}
	_, _ = fmt.Fprintln(out, command)
}

// annotate puts failures at their lines in a pull request, if this runs in GitHub Actions.
func (p *testProgress) annotate(failures []report.Test) {
	if p.unmute == "" {
		return
	}
	p.workflowCommand(p.unmute)
	for _, command := range report.Annotations(failures) {
		p.workflowCommand(command)
	}
}

// say may be called by any goroutine.
func (p *testProgress) say(text string) { p.line.above(func() { p.app.say(text) }) }

func (p *testProgress) started(test report.Test) {
	p.running = append(p.running, test.Name)
	p.refresh()
}

func (p *testProgress) finished(test report.Test) {
	p.running = slices.DeleteFunc(p.running, func(name string) bool { return name == test.Name })
	p.done++
	if test.Error != nil {
		p.failed++
	}
	if !p.app.json && test.Status != report.Skipped {
		p.line.above(func() { p.printTest(test) })
	}
	p.refresh()
}

func (p *testProgress) refresh() {
	text := fmt.Sprintf("[%d/%d]", p.done, p.total)
	if p.failed > 0 {
		text += fmt.Sprintf(" %d failed", p.failed)
	}
	p.line.set(text + " " + strings.Join(p.running, ", "))
}

// printTest ignores errors. If standard output is broken, printing the summary will say so.
func (p *testProgress) printTest(test report.Test) {
	text := "  " + test.Name
	if test.Status != report.Broken {
		text += fmt.Sprintf("  (%s, %.1fs)", words.Count(test.Tick, "tick"), test.Seconds)
	}
	for _, path := range test.Updated {
		text += "\n      wrote " + words.PrintableLine(path)
	}
	_, _ = fmt.Fprint(p.app.stdout, p.verdict(test.Status))
	_ = p.app.printText(text)
}

func (p *testProgress) verdict(status report.Status) string {
	switch status {
	case report.Passed:
		return p.line.paint(green, "ok  ")
	case report.Broken:
		return p.line.paint(red, "BAD ")
	default:
		return p.line.paint(red, "FAIL")
	}
}
