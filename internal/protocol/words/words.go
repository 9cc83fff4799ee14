// Package words has the turns of phrase that messages share.
package words

import "fmt"

// MaxMessage is how many characters of an error are kept, as it may quote input or a panic of any size.
const MaxMessage = 20_000

// Count returns a number with its noun, as in "1 tick" and "2 ticks".
func Count[N int | int64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Clip returns at most limit characters of text, and marks a cut.
func Clip(text string, limit int) string {
	for at := range text {
		if limit--; limit < 0 {
			return text[:at] + "…"
		}
	}
	return text
}
