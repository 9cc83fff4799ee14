package words

import (
	"fmt"
	"strings"
)

const (
	// maxWord is the length of the longest word that gets a suggestion. It bounds the time
	// spent on huge input.
	maxWord = 100
	// minPrefix is the length of the shortest word that is taken for the start of a name.
	minPrefix = 3
)

// DidYouMean returns `; did you mean "x"?` to end a message with, or "" if no candidate is near word.
func DidYouMean(word string, candidates []string) string {
	nearest, ok := ClosestMatch(word, candidates)
	if !ok {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", nearest)
}

// DidYouMeanOrChoices is like DidYouMean, but lists the candidates if none is near word.
func DidYouMeanOrChoices(word string, candidates []string) string {
	if len(candidates) == 0 {
		return ""
	}
	if hint := DidYouMean(word, candidates); hint != "" {
		return hint
	}
	return "; the choices are " + JoinNames(candidates)
}

// ClosestMatch returns the candidate that word is most likely a typo of, or else the first
// one that starts with word. It ignores case.
func ClosestMatch(word string, candidates []string) (string, bool) {
	letters := []rune(strings.ToLower(word))
	if len(letters) == 0 || len(letters) > maxWord {
		return "", false
	}
	if nearest := fewestEdits(letters, candidates); nearest != "" {
		return nearest, true
	}
	if len(letters) < minPrefix {
		return "", false
	}
	for _, candidate := range candidates {
		if strings.HasPrefix(strings.ToLower(candidate), string(letters)) {
			return candidate, true
		}
	}
	return "", false
}

// fewestEdits returns the first of the candidates that are closest to word, which is in
// lower case. It returns "" if all are too far off to be a typo.
func fewestEdits(word []rune, candidates []string) string {
	// One edit is allowed for every three letters, but never so many that no letter is left.
	allowed := min(max(1, len(word)/3), len(word)-1)
	best := ""
	fewest := allowed + 1
	for _, candidate := range candidates {
		if edits := editDistance(word, []rune(strings.ToLower(candidate))); edits < fewest {
			best = candidate
			fewest = edits
		}
	}
	return best
}

// editDistance counts the insertions, deletions, substitutions and swaps of neighbouring
// letters that turn a into b.
func editDistance(a, b []rune) int {
	// row[j] is the distance from the part of a read so far to b[:j]. The other two are
	// the same for one and for two letters fewer of a.
	row := make([]int, len(b)+1)
	oneBack := make([]int, len(b)+1)
	twoBack := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		copy(twoBack, oneBack)
		copy(oneBack, row)
		row[0] = i + 1
		for j := range b {
			edits := oneBack[j]
			if a[i] != b[j] {
				edits++
			}
			edits = min(edits, oneBack[j+1]+1, row[j]+1)
			swapped := i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j]
			if swapped {
				edits = min(edits, twoBack[j-1]+1)
			}
			row[j+1] = edits
		}
	}
	return row[len(b)]
}
