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
}

// Examine looks at the machine, and at the project that covers dir. It changes nothing in the project.
// engine is the launch option of that name.
func Examine(ctx context.Context, dir, engine string) Report {
	r := Report{OK: true, Games: []string{}}
	version, err := gocmd.Go{Dir: dir}.Run(ctx, "env", "GOVERSION")
	if err != nil {
		r.fail("go", err.Error(), "")
	} else {
		r.pass("go", strings.TrimSpace(string(version)))
		r.checkProject(ctx, dir, engine)
	}
	r.checkHeadless()
	r.checkDisplay()
	r.checkSockets()
	r.checkCache()
	return r
}

func (r *Report) pass(name, detail string) {
	r.Checks = append(r.Checks, Check{Name: name, OK: true, Detail: detail})
}

func (r *Report) fail(name, detail, fix string) {
	r.OK = false
	r.Checks = append(r.Checks, Check{Name: name, Detail: detail, Fix: fix})
}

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
