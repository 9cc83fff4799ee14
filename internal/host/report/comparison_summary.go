package report

import (
	"fmt"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// maxSummaryCauses keeps a summary short, and far within the size of a comment on a pull request.
const maxSummaryCauses = 5

// Markdown returns a short summary for a pull request. A game's text is only ever in a block of code,
// where it can be no link, tag or mention.
func (c Comparison) Markdown() []byte {
	var text strings.Builder
	text.WriteString("<!-- ebipilot compare -->\n")
	heading := "No difference"
	switch {
	case c.Count(NewCrash) > 0:
		heading = "A new crash"
	case c.Count(Differs, RandomStream) > 0:
		heading = "The game plays differently"
	case len(c.Causes) > 0:
		heading = "Some runs could not be compared"
	}
	fmt.Fprintf(&text, "### ebipilot compare: %s\n", heading)
	writeCode(&text, []string{words.PrintableLine(c.Verdict())})
	for i, cause := range c.Causes[:min(len(c.Causes), maxSummaryCauses)] {
		lines := []string{fmt.Sprintf("%d. %s", i+1, cause.Title())}
		run := c.RunsOf(cause)[0]
		lines = append(lines, "  "+run.Where()+":")
		for _, line := range run.Lines() {
			lines = append(lines, "    "+line)
		}
		for _, line := range cause.Lines() {
			lines = append(lines, "  "+line)
		}
		writeCode(&text, lines)
	}
	if more := len(c.Causes) - maxSummaryCauses; more > 0 {
		fmt.Fprintf(&text, "\nThe report has %s.\n", words.Count(more, "more cause"))
	}
	if remarks := c.Remarks(); len(remarks) > 0 {
		writeCode(&text, remarks)
	}
	return []byte(text.String())
}

// writeCode writes a block whose fence is longer than any run of backticks in it.
func writeCode(text *strings.Builder, lines []string) {
	const lineRunes = 300
	for i, line := range lines {
		lines[i] = words.Clip(line, lineRunes)
	}
	code := strings.Join(lines, "\n")
	fence := "```"
	for strings.Contains(code, fence) {
		fence += "`"
	}
	fmt.Fprintf(text, "\n%stext\n%s\n%[1]s\n", fence, code)
}

// AsTests returns the comparison as a run of tests, for JUnit and for annotations.
func (c Comparison) AsTests() Run {
	run := Run{Started: c.Started, Seconds: c.Seconds, Shard: c.Shard}
	causes := map[string]Cause{}
	for _, cause := range c.Causes {
		for _, name := range cause.Runs {
			causes[name] = cause
		}
	}
	for _, compared := range c.Runs {
		test := Test{Name: compared.Name, File: compared.File, Tick: compared.Ticks, Seconds: compared.Seconds}
		test.Status = Passed
		if cause, hasCause := causes[compared.Name]; hasCause {
			lines := []string{words.PrintableLine(cause.Headline), compared.Where() + ":"}
			lines = append(append(lines, compared.Lines()...), cause.Lines()...)
			test.Status = Failed
			test.Error = rpc.Errorf(rpc.KindExpectation, "%s", strings.Join(lines, "\n"))
		}
		if compared.Outcome == Unsteady || compared.Outcome == NotCompared {
			test.Status = Broken
		}
		run.Tests = append(run.Tests, test)
	}
	return run
}
