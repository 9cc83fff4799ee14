package scene

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxLeading is the widest gap between two lines of a paragraph, in heights of a line.
const maxLeading = 1.5

// findWrapped returns the places where a folded text starts at the end of one line and goes on in
// those below. Many games wrap text themselves, so only the lines' places say what is a paragraph.
func findWrapped(lines []Line, text string) []Line {
	var found []Line
	for first, line := range lines {
		plain := fold(line.Text)
		for start := max(0, len(plain)-len(text)); start < len(plain); start++ {
			if match, ok := matchWrapped(lines, first, plain[start:], text); ok {
				found = append(found, match)
				break
			}
		}
	}
	return found
}

// matchWrapped matches text against tail, which ends the folded line at an index, and then against the lines below.
// The match has the box of the line that has most of the text, as its middle could fall between two.
func matchWrapped(lines []Line, index int, tail, text string) (match Line, ok bool) {
	rest, ok := cutLine(text, tail)
	if !ok {
		return Line{}, false
	}
	line := lines[index]
	length := len(fold(line.Text))
	match = Line{Text: line.Text, Box: line.boxOfSpan(length-len(tail), length)}
	longest := len(tail)
	for {
		index, ok = lineBelow(lines, index)
		if !ok {
			return Line{}, false
		}
		line = lines[index]
		plain := fold(line.Text)
		match.Text += " " + line.Text
		if share := min(len(plain), len(rest)); share > longest {
			longest = share
			match.Box = line.boxOfSpan(0, share)
		}
		if strings.HasPrefix(plain, rest) {
			return match, true
		}
		rest, ok = cutLine(rest, plain)
		if !ok {
			return Line{}, false
		}
	}
}

// cutLine returns what is left of text for the next line, if text starts with line and may be broken after it.
func cutLine(text, line string) (rest string, ok bool) {
	rest, ok = strings.CutPrefix(text, line)
	if !ok {
		// A hyphen at the end may have been put there to break a word.
		stem, hyphenated := strings.CutSuffix(line, "-")
		rest, ok = strings.CutPrefix(text, stem)
		last, _ := utf8.DecodeLastRuneInString(stem)
		return rest, ok && hyphenated && unicode.IsLetter(last) && rest != ""
	}
	rest, atSpace := strings.CutPrefix(rest, " ")
	last, _ := utf8.DecodeLastRuneInString(line)
	next, _ := utf8.DecodeRuneInString(rest)
	mayBreak := atSpace || last == '-' || breaksAnywhere(last) || breaksAnywhere(next)
	return rest, mayBreak && rest != ""
}

// breaksAnywhere reports whether a character is of a script that puts no spaces between words.
func breaksAnywhere(r rune) bool {
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai) || strings.ContainsRune("、。ー", r)
}

// lineBelow returns the index of the line that could follow another in a paragraph. lines are in reading order.
func lineBelow(lines []Line, index int) (below int, ok bool) {
	upper := lines[index]
	for below = index + 1; below < len(lines); below++ {
		lower := lines[below]
		inColumn := lower.Box.Min.X < upper.Box.Max.X && upper.Box.Min.X < lower.Box.Max.X
		if !inColumn || inSameRow(upper, lower) {
			continue
		}
		gap := lower.Box.Min.Y - upper.Box.Max.Y
		return below, float64(gap) <= maxLeading*float64(max(upper.Box.Dy(), lower.Box.Dy()))
	}
	return 0, false
}
