// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package pilottext

import (
	"strings"
)

// WithOneByteBreaks returns a string as the indexes of text/v2's glyphs have it.
// This version counts any line break as one byte.
func WithOneByteBreaks(text string) string {
	for _, long := range [...]string{"\r\n", "\u0085", "\u2028", "\u2029"} {
		text = strings.ReplaceAll(text, long, "\n")
	}
	return text
}
