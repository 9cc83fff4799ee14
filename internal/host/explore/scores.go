package explore

import (
	"regexp"
	"strconv"

	"github.com/ebipilot/ebipilot/internal/protocol/probe"
)

var textCall = regexp.MustCompile(`text\(\s*("(?:[^"\\]|\\.)*"|` + "`[^`]*`" + `)\s*\)`)

// scores are the lines that a goal waits for, with any number in place of their own.
// On the way to text("Score: 3"), "Score: 2" is progress.
type scores []*regexp.Regexp

func scoresIn(goal string) (s scores) {
	for _, call := range textCall.FindAllStringSubmatch(goal, -1) {
		if text, err := strconv.Unquote(call[1]); err == nil && digits.MatchString(text) {
			s = append(s, regexp.MustCompile(`(?:^|[^\d.])`+digits.ReplaceAllStringFunc(regexp.QuoteMeta(text), func(number string) string {
				// One that is padded with zeros keeps its length.
				if number[0] == '0' {
					return `(\d{` + strconv.Itoa(len(number)) + `})`
				}
				return `(\d+)`
			})))
		}
	}
	return s
}

// peaks returns the numbers that are on the screen.
func (s scores) peaks(r probe.Result) (peaks []probe.Peak) {
	for _, score := range s {
		for _, l := range r.Texts {
			if m := score.FindStringSubmatch(l.Text); m != nil {
				n, _ := strconv.ParseFloat(m[1], 64) // It is all digits.
				peaks = append(peaks, probe.Peak{Name: score.String(), Height: n, Tick: r.Tick, Holds: true}, probe.Peak{Name: score.String(), Low: true, Height: -n, Tick: r.Tick, Holds: true})
				break
			}
		}
	}
	return peaks
}
