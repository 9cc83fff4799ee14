// Package words builds the text that the game and the host show to users: counts,
// suggestions for a mistyped name, text that is safe to print, and JSON that is easy to read.
package words
