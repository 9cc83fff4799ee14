package explore

import (
	"regexp"
	"strconv"

	"github.com/ebipilot/ebipilot/internal/protocol/probe"
)

// textCall matches a call of text with a string literal, which it captures with its quotes.
var textCall = regexp.MustCompile(`text\(\s*("(?:[^"\\]|\\.)*"|` + "`[^`]*`" + `)\s*\)`)

// scores match the lines of text that a goal waits for, with any number in place of their own.
// On the way to text("Score: 3"), "Score: 2" is progress.
type scores []score

type score struct {
	// quoted is the text as the goal has it.
	quoted  string
	pattern *regexp.Regexp
}

func scoresIn(goal string) scores {
	var patterns scores
	for _, call := range textCall.FindAllStringSubmatch(goal, -1) {
		text, err := strconv.Unquote(call[1])
		if err != nil || !digits.MatchString(text) {
			continue
		}
		// A match may not start in the middle of a number.
		const start = `(?:^|[^\d.])`
		pattern := digits.ReplaceAllStringFunc(regexp.QuoteMeta(text), numberPattern)
		patterns = append(patterns, score{quoted: call[1], pattern: regexp.MustCompile(start + pattern)})
	}
	return patterns
}

// numberPattern returns a pattern that captures numbers like the given one. One padded with zeros keeps its length.
func numberPattern(number string) string {
	if number[0] == '0' {
		return `(\d{` + strconv.Itoa(len(number)) + `})`
	}
	return `(\d+)`
}

// peaks returns the scores on the screen as the game would report numbers in a condition: once for each direction.
func (s scores) peaks(result probe.Result) []probe.Peak {
	var peaks []probe.Peak
	for _, each := range s {
		for _, label := range result.Texts {
			match := each.pattern.FindStringSubmatch(label.Text)
			if match == nil {
				continue
			}
			number, _ := strconv.ParseFloat(match[1], 64) // The pattern captures only digits.
			high := probe.Peak{Name: each.pattern.String(), Height: number, Tick: result.Tick, Holds: true}
			low := high
			low.Low = true
			low.Height = -number
			peaks = append(peaks, high, low)
			break
		}
	}
	return peaks
}
