package scene

import (
	"slices"
	"strings"
)

// maxLayouts is how many strings are remembered. The spaces of an older one are guessed from its gaps.
const maxLayouts = 256

// layouts has the strings whose glyphs a game has asked for, the latest last. A glyph's
// image is shared by all strings, so only these can say where a line's spaces are.
var layouts []string

// NoteLayout notes a string whose glyphs the game will draw by itself.
func NoteLayout(text string) {
	mu.Lock()
	defer mu.Unlock()
	if slices.Contains(layouts, text) {
		return
	}
	if len(layouts) == maxLayouts {
		layouts = slices.Delete(layouts, 0, 1)
	}
	layouts = append(layouts, text)
}

// spacesInLayouts returns the gaps in a run of glyphs that starts a line of a known string, or nil.
func spacesInLayouts(run []label) []gap {
	// Two letters could be the start of too many strings, and could be two labels.
	if len(run) < 3 {
		return nil
	}
	for i := len(layouts) - 1; i >= 0; i-- {
		for rest := layouts[i]; rest != ""; {
			if gaps := spacesIn(rest, run); gaps != nil {
				return gaps
			}
			_, rest, _ = strings.Cut(rest, "\n")
		}
	}
	return nil
}

// spacesIn returns the gaps between the letters of a run if text starts with them, or nil.
func spacesIn(text string, run []label) []gap {
	var gaps []gap
	for i, letter := range run {
		trimmed := strings.TrimLeftFunc(text, hasNoImage)
		rest, ok := strings.CutPrefix(trimmed, letter.text)
		switch {
		case !ok:
			return nil
		case i > 0 && trimmed == text:
			gaps = append(gaps, tight)
		case i > 0:
			gaps = append(gaps, space)
		}
		text = rest
	}
	return gaps
}
