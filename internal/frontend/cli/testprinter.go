package cli

import (
	"fmt"

	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// testPrinter prints tests as they finish. The suite calls it from one goroutine at a time.
type testPrinter struct {
	app *app
	// unmute is the line that lets GitHub Actions read commands again. It is empty anywhere else.
	unmute string
}

func (a *app) newTestPrinter() *testPrinter {
	p := &testPrinter{app: a}
	if report.OnGitHub() {
		var mute string
		mute, p.unmute = report.Inert()
		p.workflowCommand(mute)
	}
	return p
}

// workflowCommand prints a command for GitHub Actions, which reads both streams.
func (p *testPrinter) workflowCommand(command string) {
	out := p.app.stdout
	if p.app.json {
		out = p.app.stderr
	}
	_, _ = fmt.Fprintln(out, command)
}

// annotate puts failures at their lines in a pull request, if this runs in GitHub Actions.
func (p *testPrinter) annotate(failures []report.Test) {
	if p.unmute == "" {
		return
	}
	p.workflowCommand(p.unmute)
	for _, command := range report.Annotations(failures) {
		p.workflowCommand(command)
	}
}

// finished ignores errors. If standard output is broken, printing the summary will say so.
func (p *testPrinter) finished(test report.Test) {
	if p.app.json || test.Status == report.Skipped {
		return
	}
	text := "  " + test.Name
	if test.Status != report.Broken {
		text += fmt.Sprintf("  (%s, %.1fs)", words.Count(test.Tick, "tick"), test.Seconds)
	}
	for _, path := range test.Updated {
		text += "\n      wrote " + words.PrintableLine(path)
	}
	_, _ = fmt.Fprintln(p.app.stdout, p.verdict(test.Status)+words.Printable(text))
}

func (p *testPrinter) verdict(status report.Status) string {
	switch status {
	case report.Passed:
		return p.app.console.paint(green, "ok  ")
	case report.Broken:
		return p.app.console.paint(red, "BAD ")
	default:
		return p.app.console.paint(red, "FAIL")
	}
}
