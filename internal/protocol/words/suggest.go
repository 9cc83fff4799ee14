package words

import (
	"fmt"
	"strings"
)

// maxListed bounds how many names a message spells out.
const maxListed = 20

// Nearest returns the candidate closest to word, ignoring case, if one is
// close enough to be a slip of the fingers or a shortened form.
func Nearest(word string, candidates []string) (string, bool) {
	w := []rune(strings.ToLower(word))
	if len(w) == 0 || len(w) > 100 {
		return "", false
	}
	best, bestCost := "", max(1, len(w)/3)+1
	for _, c := range candidates {
		if cost := distance(w, []rune(strings.ToLower(c))); cost < bestCost && cost < len(w) {
			best, bestCost = c, cost
		}
	}
	if best != "" {
		return best, true
	}
	for _, c := range candidates {
		if len(w) >= 3 && strings.HasPrefix(strings.ToLower(c), string(w)) {
			return c, true
		}
	}
	return "", false
}

// Hint returns `; did you mean "x"?`, or "" when nothing is near.
func Hint(word string, candidates []string) string {
	if c, ok := Nearest(word, candidates); ok {
		return fmt.Sprintf("; did you mean %q?", c)
	}
	return ""
}

// HintOrList is Hint, falling back on naming the candidates.
func HintOrList(word string, candidates []string) string {
	if hint := Hint(word, candidates); hint != "" || len(candidates) == 0 {
		return hint
	}
	return "; the choices are " + List(candidates)
}

// List joins names with commas, and counts the tail of a long list.
func List(names []string) string {
	if len(names) <= maxListed {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:maxListed], ", "), len(names)-maxListed)
}

// distance counts insertions, deletions, substitutions and swaps of neighbours.
func distance(a, b []rune) int {
	older, last, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, last, row = last, row, older
		row[0] = i + 1
		for j := range b {
			cost := last[j]
			if a[i] != b[j] {
				cost++
			}
			cost = min(cost, last[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				cost = min(cost, older[j-1]+1)
			}
			row[j+1] = cost
		}
	}
	return row[len(b)]
}
