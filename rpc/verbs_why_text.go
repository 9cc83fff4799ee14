package rpc

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

const (
	// shownWrites is how many of a tick's last writes the text has.
	shownWrites = 30
	// shownValueRunes is where the text cuts a value.
	shownValueRunes = 120
)

func whyText(p Why, r WhyResult) string {
	var lines []string
	switch {
	case p.Pixel != nil:
		lines = pixelLines(*p.Pixel, r)
	case r.Change == nil:
		lines = []string{fmt.Sprintf("%s has been %s since before the first tick", p.Path, shownValue(r.Value))}
	default:
		lines = changeLines(r.Change)
	}
	for _, note := range r.Notes {
		lines = append(lines, "note: "+note)
	}
	return "OK: " + strings.Join(lines, "\n")
}

func shownValue(value json.RawMessage) string {
	return words.Clip(cmp.Or(string(value), "nothing"), shownValueRunes)
}

func changeLines(c *LastChange) []string {
	headline := fmt.Sprintf("%s went from %s to %s at tick %d, in %s",
		c.Path, shownValue(c.From), shownValue(c.To), c.Tick, strings.Join(c.During, " and "))
	if c.Place != "" {
		headline += ", written at " + c.Place
	}
	lines := []string{headline, "input: " + cmp.Or(strings.Join(c.Input, ", "), "none")}
	if len(c.Others) > 0 {
		lines = append(lines, "also changed: "+strings.Join(c.Others, ", "))
	}
	first := max(len(c.Writes)-shownWrites, 0)
	if first > 0 {
		lines = append(lines, fmt.Sprintf("… %s; --json has them", words.Count(first, "earlier write")))
	}
	var lastStack []StackFrame
	for i := first; i < len(c.Writes); i++ {
		write := c.Writes[i]
		lines = append(lines, fmt.Sprintf("write %d: %s", i+1, writeText(write)))
		// The writes of a loop share one stack.
		if !slices.Equal(write.Stack, lastStack) {
			lines = append(lines, stackLines(write.Stack)...)
		}
		lastStack = write.Stack
	}
	return lines
}

func writeText(w Write) string {
	var parts []string
	if w.Value != nil {
		parts = append(parts, shownValue(w.Value))
	}
	if w.Through != "" {
		parts = append(parts, "through "+w.Through)
	}
	if w.Place == "" {
		return strings.Join(append(parts, "outside the game's code"), " ")
	}
	return strings.Join(append(parts, "at "+w.Place), " ")
}

func stackLines(stack []StackFrame) []string {
	var lines []string
	for _, frame := range stack {
		lines = append(lines, fmt.Sprintf("    %s %s:%d", path.Base(frame.Function), path.Base(frame.File), frame.Line))
	}
	return lines
}

func pixelLines(pixel Point, r WhyResult) []string {
	count := words.Count(len(r.Draws), "draw")
	lines := []string{fmt.Sprintf("pixel %v is %s at tick %d, after %s", pixel, r.Color, r.Tick, count)}
	for i, d := range r.Draws {
		line := strings.Repeat("  ", d.Depth) + cmp.Or(d.Place, "(the engine)") + ": " + drawText(d.Draw)
		switch d.Color {
		case "":
		case colorBefore(r.Draws, i):
			line += ", changing nothing"
		default:
			line += ", leaving " + d.Color
		}
		lines = append(lines, line)
	}
	return lines
}

// colorBefore returns what the draw at an index was made over, or "" if the list does not say.
func colorBefore(draws []PixelDraw, index int) string {
	d := draws[index]
	for i := index - 1; i >= 0 && draws[i].Depth >= d.Depth; i-- {
		if draws[i].Depth == d.Depth && draws[i].Target == d.Target {
			return draws[i].Color
		}
	}
	return ""
}
