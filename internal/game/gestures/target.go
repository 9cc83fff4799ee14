package gestures

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/ebipilot/ebipilot/internal/game/scene"
	"github.com/ebipilot/ebipilot/internal/protocol/golden"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	// maxListedLines is how many lines of text an error lists.
	maxListedLines = 20
	// maxLineLength is where an error cuts each of those lines.
	maxLineLength = 80
)

// Target is the text that an input is to land on.
type Target struct {
	Text string
	// Nth picks one of several matches, counting from 1. With 0 there must be just one.
	Nth int
}

// Find returns the middle of the target among the lines on a screen. The error is of
// kind rpc.KindNotFound if the target is not there yet, and of no kind if it is ambiguous.
func (t Target) Find(lines []scene.Line) (rpc.Point, error) {
	found := scene.Find(lines, t.Text)
	switch {
	case len(found) == 0:
		return rpc.Point{}, t.noMatch(lines)
	case len(found) < t.Nth:
		return rpc.Point{}, rpc.Errorf(rpc.KindNotFound, "nth is %d, but %q matches only:%s", t.Nth, t.Text, numbered(found))
	case len(found) > 1 && t.Nth == 0:
		const advice = "give more of the text, or pick one with nth"
		return rpc.Point{}, fmt.Errorf("%q is ambiguous; %s:%s", t.Text, advice, numbered(found))
	}
	box := found[max(t.Nth, 1)-1].Box
	middle := box.Min.Add(box.Size().Div(2))
	return rpc.Point{X: middle.X, Y: middle.Y}, nil
}

func (t Target) noMatch(lines []scene.Line) error {
	var texts []string
	for _, line := range lines {
		texts = append(texts, line.Text)
	}
	hint := words.DidYouMean(t.Text, texts)
	return rpc.Errorf(rpc.KindNotFound, "no text has %q; %s%s", t.Text, DescribeScreen(lines), hint)
}

// numbered lists lines with their boxes, one to a line, for an error.
func numbered(lines []scene.Line) string {
	var list strings.Builder
	for i, line := range lines[:min(len(lines), maxListedLines)] {
		label := rpc.Label{Text: words.Clip(line.Text, maxLineLength), Box: golden.BoxOf(line.Box)}
		fmt.Fprintf(&list, "\n  %d. %v", i+1, label)
	}
	if len(lines) > maxListedLines {
		fmt.Fprintf(&list, "\n  and %d more", len(lines)-maxListedLines)
	}
	return list.String()
}

// DescribeScreen lists the lines of text on a screen, and any font that is not read, for an error.
func DescribeScreen(lines []scene.Line) string {
	return strings.Join(append([]string{listLines(lines)}, scene.UnreadFonts()...), "; ")
}

func listLines(lines []scene.Line) string {
	if len(lines) == 0 {
		return "the screen has no text that can be read"
	}
	var quoted []string
	for _, line := range lines[:min(len(lines), maxListedLines)] {
		quoted = append(quoted, strconv.Quote(words.Clip(line.Text, maxLineLength)))
	}
	if len(lines) > maxListedLines {
		quoted = append(quoted, fmt.Sprintf("and %d more", len(lines)-maxListedLines))
	}
	return "the screen shows " + strings.Join(quoted, ", ")
}

// aim makes g look for the target as it begins. g must read its position from at, and
// not before then.
func aim(player *Player, g *Gesture, target Target, at *rpc.Point) *Gesture {
	begin := g.Begin
	g.Looks = true
	g.Begin = func() error {
		found, err := target.Find(player.screenText())
		if err != nil {
			return err
		}
		*at = found
		return begin()
	}
	return g
}
