// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package pilottext

import (
	"strings"
)

// WithOneByteBreaks returns a string with every line break made one byte long, which is how
// text/v2 of this version counts them in the indexes of its glyphs.
func WithOneByteBreaks(text string) string {
	longBreaks := [...]string{"\r\n", "\u0085", "\u2028", "\u2029"}
	for _, lineBreak := range longBreaks {
		text = strings.ReplaceAll(text, lineBreak, "\n")
	}
	return text
}
