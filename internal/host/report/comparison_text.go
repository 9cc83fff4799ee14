package report

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// This file words a comparison, for a terminal and for the other formats to share.

const (
	// These limit the lists in a terminal and in a summary.
	maxOtherRuns = 5
	maxUnreached = 10
	maxUnshared  = 5
	// valueRunes is where a value is cut.
	valueRunes = 80
)

// Verdict is one line, such as "2 of 5 runs differ from main (1a2b3c4), for 1 cause".
func (c Comparison) Verdict() string {
	all := words.Count(len(c.Runs), "run")
	differing := c.Count(NewCrash, Differs, RandomStream)
	var parts []string
	switch {
	case differing == 1:
		parts = append(parts, fmt.Sprintf("1 of %s differs from %s", all, c.Base))
	case differing > 1:
		parts = append(parts, fmt.Sprintf("%d of %s differ from %s", differing, all, c.Base))
	case c.Count(Same) == len(c.Runs):
		return fmt.Sprintf("no difference from %s in %s of %s", c.Base, all, words.Count(c.sameTicks(), "tick"))
	default:
		parts = append(parts, fmt.Sprintf("no difference from %s in %d of %s", c.Base, c.Count(Same), all))
	}
	if crashes := c.Count(NewCrash); crashes > 0 {
		parts = append(parts, fmt.Sprintf("%d with a new crash", crashes))
	}
	if left := c.Count(Unsteady, NotCompared); left > 0 {
		parts = append(parts, fmt.Sprintf("%d could not be compared", left))
	}
	return strings.Join(parts, "; ")
}

func (c Comparison) sameTicks() (ticks int64) {
	for _, run := range c.Runs {
		ticks += run.Ticks
	}
	return ticks
}

// Text has the causes and the remarks, without the verdict.
func (c Comparison) Text() string {
	var paragraphs []string
	for i, cause := range c.Causes {
		heading := fmt.Sprintf("%d. %s", i+1, cause.Title())
		paragraphs = append(paragraphs, heading+"\n  "+strings.Join(c.causeLines(cause), "\n  "))
	}
	if remarks := c.Remarks(); len(remarks) > 0 {
		paragraphs = append(paragraphs, strings.Join(remarks, "\n"))
	}
	return strings.Join(paragraphs, "\n\n")
}

// Title is a cause's headline with the count of its runs.
func (c Cause) Title() string {
	return fmt.Sprintf("%s (%s)", words.PrintableLine(c.Headline), words.Count(len(c.Runs), "run"))
}

// causeLines describes a cause's first run in full, and names some others.
func (c Comparison) causeLines(cause Cause) []string {
	runs := c.RunsOf(cause)
	lines := []string{runs[0].Where() + ":"}
	for _, line := range runs[0].Lines() {
		lines = append(lines, "  "+line)
	}
	if d := runs[0].Difference; d != nil && d.Pictures.Head != "" {
		lines = append(lines, fmt.Sprintf("  pictures: %s, %s", d.Pictures.Base, d.Pictures.Head))
	}
	lines = append(lines, cause.Lines()...)
	var others []string
	for _, run := range runs[1:] {
		others = append(others, run.Where())
	}
	if others != nil {
		lines = append(lines, "also: "+words.JoinFirst(others, maxOtherRuns))
	}
	return lines
}

// Lines says what a cause traces to.
func (c Cause) Lines() []string {
	var lines []string
	for _, s := range c.Suspects {
		lines = append(lines, fmt.Sprintf("changed: %s at %s:%d, %s", s.Name, s.File, s.Line, s.Evidence))
	}
	if c.Commit != nil {
		lines = append(lines, c.Commit.String())
	}
	for line := range strings.Lines(c.Advice) {
		lines = append(lines, strings.TrimSuffix(line, "\n"))
	}
	return printableLines(lines)
}

func (f FirstCommit) String() string {
	text := fmt.Sprintf("first in the commit %s %q", f.Hash, f.Subject)
	if f.Hash == "" {
		text = "first in the changes that are not committed"
	}
	if f.Untested != nil {
		text += ", or in " + words.JoinNames(f.Untested) + ", which could not be tested"
	}
	return text
}

// Where names a run, with the first tick that differs.
func (r ComparedRun) Where() string {
	d := r.Difference
	switch {
	case d == nil || d.Tick == 0:
		return r.Name
	case d.Earliest != 0:
		return fmt.Sprintf("%s between ticks %d and %d", r.Name, d.Earliest, d.Tick)
	}
	return fmt.Sprintf("%s at tick %d", r.Name, d.Tick)
}

// Lines says what differs in a run, each line fit for a terminal.
func (r ComparedRun) Lines() []string {
	if r.Difference == nil {
		return printableLines(r.Notes)
	}
	return printableLines(append(r.Difference.lines(), r.Notes...))
}

func printableLines(lines []string) []string {
	printable := make([]string, len(lines))
	for i, line := range lines {
		printable[i] = words.PrintableLine(line)
	}
	return printable
}

func (d Difference) lines() []string {
	var lines []string
	for _, v := range d.Values {
		base := words.Clip(string(v.Base), valueRunes)
		head := words.Clip(string(v.Head), valueRunes)
		lines = append(lines, fmt.Sprintf("%s was %s and is now %s", v.Path, base, head))
	}
	if d.Pixels != nil {
		lines = append(lines, fmt.Sprintf("%s changed, in the box %v", words.Count(d.Pixels.Count, "pixel"), d.Pixels.Box))
	}
	if d.SoundDiffers {
		lines = append(lines, "the sound differs")
	}
	for _, listed := range []Sides[[]string]{d.Texts, d.Sprites, d.Sounds} {
		for _, item := range listed.Base {
			lines = append(lines, "- "+item)
		}
		for _, item := range listed.Head {
			lines = append(lines, "+ "+item)
		}
	}
	if d.Origin != nil {
		lines = append(lines, d.Origin.String())
	}
	if d.Random != nil {
		lines = append(lines, d.Random.String())
	}
	if d.Endings.Base != "" {
		lines = append(lines, "the base fails: "+d.Endings.Base)
	}
	if d.Endings.Head != "" {
		lines = append(lines, "this build fails: "+d.Endings.Head)
	}
	return lines
}

func (o Origin) String() string {
	switch {
	case o.Path == "" && o.InBase:
		return "the base drew there at " + siteText(o.CallSite)
	case o.Path == "":
		return "drawn at " + siteText(o.CallSite)
	case o.InBase:
		return fmt.Sprintf("the base wrote %s at %s, and this build does not", o.Path, siteText(o.CallSite))
	}
	return fmt.Sprintf("%s is written at %s", o.Path, siteText(o.CallSite))
}

func (m StreamMove) String() string {
	site := siteText(m.CallSite)
	if m.InBase {
		site += " of the base"
	}
	return fmt.Sprintf("the random stream moved at tick %d: the call at %s took %s and now takes %d: %s",
		m.Tick, site, words.Count(m.Counts.Base, "number"), m.Counts.Head, m.Code)
}

// siteText returns a site's place with its function, as in "bag.go:12 in bag.(*Bag).add".
func siteText(site rpc.CallSite) string {
	isAtPlace := func(f rpc.StackFrame) bool { return fmt.Sprintf("%s:%d", path.Base(f.File), f.Line) == site.Place }
	if i := slices.IndexFunc(site.Stack, isAtPlace); i >= 0 {
		return site.Place + " in " + path.Base(site.Stack[i].Function)
	}
	return cmp.Or(site.Place, "no line of the game's")
}

// Remarks has what holds for the whole comparison: growth, and what was not seen.
func (c Comparison) Remarks() []string {
	var lines []string
	if e := c.Explored; e != nil {
		scripts := words.Count(e.Scripts, "script")
		lines = append(lines, fmt.Sprintf("a search of %.0fs made %s, in %s", e.Seconds, scripts, e.Dir))
	}
	for _, g := range c.Growth {
		lines = append(lines, g.String())
	}
	for _, run := range c.Runs {
		if run.Outcome == Same && run.Notes != nil {
			lines = append(lines, run.Name+": "+strings.Join(run.Notes, "; "))
		}
	}
	lines = append(lines, c.samplingRemark()...)
	if c.Unshared != nil {
		paths := words.JoinFirst(c.Unshared, maxUnshared)
		lines = append(lines, "not compared, as the builds declare them differently: "+paths)
	}
	lines = append(lines, c.Notes...)
	return printableLines(append(lines, c.reachLines()...))
}

func (c Comparison) samplingRemark() []string {
	var ticks, stateTicks int64
	for _, run := range c.Runs {
		if run.Outcome == Same {
			ticks += run.Ticks
			stateTicks += run.StateTicks
		}
	}
	if stateTicks >= ticks {
		return nil
	}
	const format = "in the runs that are the same, the state was compared on %d of %s; --every-tick compares all"
	return []string{fmt.Sprintf(format, stateTicks, words.Count(ticks, "tick"))}
}

func (g Growth) String() string {
	text := fmt.Sprintf("%s grew from %d to %d", g.Measure, g.Base, g.Head)
	if g.Base > 0 {
		text += fmt.Sprintf(" (+%.0f%%)", 100*float64(g.Head-g.Base)/float64(g.Base))
	}
	return text + " in " + g.Run
}

func (c Comparison) reachLines() []string {
	if c.ChangedLines == 0 {
		return nil
	}
	changed := words.Count(c.ChangedLines, "changed line")
	if c.Unreached == nil {
		return []string{"the runs reached every changed line"}
	}
	count := 0
	var lines []string
	for i, u := range c.Unreached {
		count += len(u.Lines)
		if i < maxUnreached {
			lines = append(lines, "  "+u.String())
		}
	}
	if more := len(c.Unreached) - maxUnreached; more > 0 {
		lines = append(lines, "  and "+words.Count(more, "more function"))
	}
	return slices.Insert(lines, 0, fmt.Sprintf("no run reached %d of %s:", count, changed))
}

// String joins the lines that follow each other, as in "bag.go:3-5,9 in add".
func (u Unreached) String() string {
	var spans []string
	for start := 0; start < len(u.Lines); {
		end := start
		for end+1 < len(u.Lines) && u.Lines[end+1] == u.Lines[end]+1 {
			end++
		}
		span := fmt.Sprint(u.Lines[start])
		if end > start {
			span += fmt.Sprint("-", u.Lines[end])
		}
		spans = append(spans, span)
		start = end + 1
	}
	return fmt.Sprintf("%s:%s in %s", u.File, strings.Join(spans, ","), u.Function)
}
