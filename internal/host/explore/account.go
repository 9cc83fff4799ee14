package explore

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/evidence"
	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

const (
	// pageFile is the HTML report in the folder for findings.
	pageFile = "report.html"
	// These limit what a terminal is shown.
	maxNamedFunctions = 4
	maxHeatColumns    = 76
	maxHeatRows       = 8
)

func (o Options) pagePath() string { return filepath.Join(o.folder(), pageFile) }

// account returns what the search has seen, and what it has not. The runs must be over.
func (e *explorer) account(ctx context.Context) report.Account {
	account := e.ledger.account()
	if g := e.grids.grid(); g != nil {
		account.Map = e.archive.heatMap(*g)
	}
	program := e.launcher.built.Program
	if !program.Built {
		return account
	}
	// A search that the user has interrupted is accounted for too.
	functions, err := program.Functions(context.WithoutCancel(ctx), e.coverDir)
	if err != nil {
		e.launcher.say("the functions that never ran are not listed: " + err.Error())
	}
	account.Functions = len(functions)
	for _, f := range functions {
		if !f.Ran {
			account.Unreached = append(account.Unreached, report.Function{Name: f.Name, File: f.File, Line: f.Line})
		}
	}
	return account
}

// accountLines gives a search's account for a terminal.
func (r Report) accountLines(o Options) []string {
	a := r.Account
	lines := []string{fmt.Sprintf("played %s, and saw %s and %s",
		words.Count(r.Ticks, "tick"), words.Count(len(a.Screens), "screen"), words.Count(len(a.Texts), "text"))}
	switch {
	case r.Snapshots.Obstacle != "":
		obstacle := words.PrintableLine(r.Snapshots.Obstacle)
		lines = append(lines, "runs had to replay from the start, with no snapshots: "+obstacle)
	case r.Snapshots.RestoredTicks > 0:
		lines = append(lines, fmt.Sprintf("%d of those ticks were restored from snapshots", r.Snapshots.RestoredTicks))
	}
	if len(a.Unreached) > 0 {
		lines = append(lines, fmt.Sprintf("%d of %s never ran: %s",
			len(a.Unreached), words.Count(a.Functions, "function"), words.JoinFirst(textsOf(a.Unreached), maxNamedFunctions)))
	}
	if r.Goal == nil && len(a.Goal) > 0 {
		lines = append(lines, "on the way to the goal, "+words.PrintableLine(strings.Join(textsOf(a.Goal), "; ")))
	}
	switch {
	case a.Map != nil:
		lines = append(lines, fmt.Sprintf("reached %s in %s: %s", words.Count(a.Map.Cells, "cell"),
			words.Count(len(a.Map.Stages), "stage"), words.PrintableLine(a.Map.Extent())))
		for _, line := range a.Map.Visits.Lines(maxHeatColumns, maxHeatRows) {
			lines = append(lines, "  "+line)
		}
	case o.Position == AutoPosition || (o.Position == "" && o.Goal != "" && r.Goal == nil):
		lines = append(lines, "no position was seen to follow the controls; if the player has one, give it as --position")
	case o.Position != "" && o.Position != NoPosition:
		lines = append(lines, "the position "+o.Position+" did not move enough to be mapped")
	}
	if a.Report != "" {
		lines = append(lines, "the report is in "+a.Report)
	}
	return lines
}

func textsOf[T fmt.Stringer](items []T) []string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = item.String()
	}
	return texts
}

// writePage writes a search's HTML report, and its data.
func (r Report) writePage(o Options, path string) error {
	page := report.Search{
		Account: r.Account,
		Race:    o.Game.Race,
		Verdict: r.verdict(o.Goal != ""),
		Figures: words.Count(r.Ticks, "tick") + ", " + r.Describe(),
		Failed:  len(r.Findings) > 0 || (o.Goal != "" && r.Goal == nil),
	}
	for _, f := range r.Findings {
		page.Findings = append(page.Findings, f.forPage(o))
	}
	if r.Goal != nil {
		page.Findings = append(page.Findings, r.Goal.forPage(o))
	}
	return cmp.Or(page.WriteHTML(path), page.Store(filepath.Dir(path)))
}

func (f ReportedFinding) forPage(o Options) report.Finding {
	lines := f.lines(o.Game.Race)
	shown := report.Finding{Title: lines[0]}
	for _, line := range lines[1:] {
		shown.Lines = append(shown.Lines, strings.TrimSpace(line))
	}
	if f.Script != "" {
		shown.Script = filepath.Base(f.Script)
	}
	if f.Folder != "" {
		// A game that has stalled or died leaves none.
		shown.Screen, _ = os.ReadFile(filepath.Join(f.Folder, evidence.ScreenFile))
	}
	return shown
}
