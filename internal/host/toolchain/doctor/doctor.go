// Package doctor examines a project and the machine, and says what stands in
// the way of playing its games.
package doctor

import (
	"context"
	"fmt"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
)

// Check is one finding.
type Check struct {
	Name   string `json:"name"`
	OK     bool   `json:"ok"`
	Detail string `json:"detail"`
	// Fix says what to do about a failed check, if Detail does not.
	Fix string `json:"cure,omitempty"`
}

// Report is all the findings.
type Report struct {
	// OK is set if every check has passed.
	OK      bool   `json:"ok"`
	Engine  string `json:"engine,omitempty"`
	Patched bool   `json:"patched"`
	// Games has the folders of the project's games, relative to the folder that was examined.
	Games  []string `json:"games"`
	Checks []Check  `json:"checks"`

	// libraryMode is set if the project's games are built against the stock engine.
	libraryMode bool
}

// Options say what to examine.
type Options struct {
	// Dir is a folder of the project.
	Dir string
	// Engine is the launch option of that name.
	Engine string
	// Browser is the launch option of that name.
	Browser bool
	// GameIsOptional makes it no failure if Dir is in no project that has the engine.
	GameIsOptional bool
}

// Examine looks at the machine and at a project. It changes nothing in the project.
func Examine(ctx context.Context, o Options) Report {
	r := Report{OK: true, Games: []string{}}
	version, err := gocmd.Go{Dir: o.Dir}.Run(ctx, "env", "GOVERSION")
	if err != nil {
		r.fail("go", err.Error(), "")
	} else {
		r.pass("go", strings.TrimSpace(string(version)))
		r.checkProject(ctx, o)
	}
	if r.libraryMode {
		r.checkDisplayForLibraryMode()
	} else {
		r.checkHeadless()
		r.checkDisplay()
	}
	r.checkBrowser(o.Browser)
	r.checkSockets()
	r.checkCache()
	return r
}

// Add adds a finding.
func (r *Report) Add(c Check) {
	r.OK = r.OK && c.OK
	r.Checks = append(r.Checks, c)
}

func (r *Report) pass(name, detail string) { r.Add(Check{Name: name, OK: true, Detail: detail}) }

func (r *Report) fail(name, detail, fix string) { r.Add(Check{Name: name, Detail: detail, Fix: fix}) }

// String returns the report as a table.
func (r Report) String() string {
	var rows []string
	for _, c := range r.Checks {
		rows = append(rows, c.row())
	}
	return strings.Join(rows, "\n")
}

func (c Check) row() string {
	verdict := "ok"
	if !c.OK {
		verdict = "FAIL"
	}
	detail := c.Detail
	if c.Fix != "" {
		detail += "\nCure: " + c.Fix
	}
	// The detail's later lines start in the same column as its first.
	const detailIndent = "               "
	detail = strings.ReplaceAll(detail, "\n", "\n"+detailIndent)
	return fmt.Sprintf("%-4s  %-8s %s", verdict, c.Name, detail)
}
