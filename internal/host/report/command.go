package report

import "al.essio.dev/pkg/shellescape"

// Command returns words as a line for a POSIX shell, which will take each as it is.
func Command(words ...string) string { return shellescape.QuoteCommand(words) }
