package state

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// Path names a value inside a game. The zero Path is the root.
type Path struct {
	exporter string // Empty for the game itself.
	segments []string
}

// ParsePath reads a path such as player.pos.x, items.0.name, items[0].name,
// skills["fire ball"] or @stats.score. A backslash makes the next character
// part of a name. The empty path and "." are the root.
func ParsePath(text string) (Path, error) {
	if err := checkLength("path", text); err != nil {
		return Path{}, err
	}
	rest := strings.TrimSpace(text)
	if rest == "" || rest == "." {
		return Path{}, nil
	}
	p, rest, err := scanPath(rest, func(rune) bool { return true })
	if err == nil && rest != "" {
		err = fmt.Errorf(`expected "." or "[" before %q`, rest)
	}
	if err != nil {
		return Path{}, fmt.Errorf("bad path %q: %w", text, err)
	}
	return p, nil
}

// maxText is the length in bytes of the longest path or condition.
const maxText = 16 << 10

func checkLength(noun, text string) error {
	if len(text) > maxText {
		return fmt.Errorf("the %s %.40q… is over the limit of %d KiB", noun, text, maxText>>10)
	}
	return nil
}

// In returns p as a path into the named exporter; for "" it returns p.
func (p Path) In(exporter string) Path {
	if exporter != "" {
		p.exporter = exporter
	}
	return p
}

// String returns p in a form that ParsePath and conditions accept.
func (p Path) String() string {
	var b strings.Builder
	if p.exporter != "" {
		b.WriteByte('@')
		for _, r := range p.exporter {
			if !isNameRune(r) {
				b.WriteByte('\\')
			}
			b.WriteRune(r)
		}
	}
	for _, s := range p.segments {
		switch {
		case s == "" || strings.IndexFunc(s, func(r rune) bool { return !isNameRune(r) }) >= 0:
			b.WriteString("[" + strconv.Quote(s) + "]")
		case strings.Trim(s, "0123456789") == "":
			b.WriteString("[" + s + "]")
		case b.Len() > 0:
			b.WriteString("." + s)
		default:
			b.WriteString(s)
		}
	}
	if b.Len() == 0 {
		return "."
	}
	return b.String()
}

// Parent returns p without its last segment. The root is its own parent.
func (p Path) Parent() Path { return p.prefix(max(0, len(p.segments)-1)) }

func (p Path) prefix(n int) Path { return Path{p.exporter, p.segments[:n]} }

func isNameRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// scanPath reads a path from the start of text, and returns what follows it.
// inName says which characters, beside the separators, a bare name may hold.
func scanPath(text string, inName func(rune) bool) (p Path, rest string, err error) {
	rest = text
	if after, ok := strings.CutPrefix(rest, "@"); ok {
		if p.exporter, rest, err = scanName(after, inName); err != nil {
			return p, "", err
		}
	} else if !strings.HasPrefix(rest, "[") {
		rest = "." + rest
	}
	for strings.HasPrefix(rest, ".") || strings.HasPrefix(rest, "[") {
		var segment string
		if rest[0] == '.' {
			segment, rest, err = scanName(rest[1:], inName)
		} else {
			segment, rest, err = scanIndex(rest[1:])
		}
		if err != nil {
			return p, "", err
		}
		p.segments = append(p.segments, segment)
	}
	return p, rest, nil
}

func scanName(text string, inName func(rune) bool) (name, rest string, err error) {
	var b strings.Builder
	escaped := false
	for i, r := range text {
		if !escaped && r == '\\' {
			escaped = true
			continue
		}
		if !escaped && (r == '.' || r == '[' || !inName(r)) {
			rest = text[i:]
			break
		}
		escaped = false
		b.WriteRune(r)
	}
	switch {
	case escaped:
		return "", "", fmt.Errorf("it ends with a backslash")
	case b.Len() == 0 && rest == "":
		return "", "", fmt.Errorf("a name is missing at the end")
	case b.Len() == 0:
		return "", "", fmt.Errorf("a name is missing before %q", rest)
	}
	return b.String(), rest, nil
}

// scanIndex reads what follows "[", up to and including the "]".
func scanIndex(text string) (index, rest string, err error) {
	text = strings.TrimLeft(text, " ")
	if startsQuoted(text) {
		if index, rest, err = scanQuoted(text); err != nil {
			return "", "", err
		}
		rest, closed := strings.CutPrefix(strings.TrimLeft(rest, " "), "]")
		if !closed {
			return "", "", fmt.Errorf(`a "]" is missing after %q`, index)
		}
		return index, rest, nil
	}
	index, rest, closed := strings.Cut(text, "]")
	if !closed {
		return "", "", fmt.Errorf(`a "]" is missing`)
	}
	index = strings.TrimSpace(index)
	if _, err := strconv.ParseFloat(index, 64); err != nil {
		return "", "", fmt.Errorf("[%s] must hold a number or a quoted key, as in [%q]", index, index)
	}
	return index, rest, nil
}

func startsQuoted(text string) bool { return text != "" && strings.ContainsRune("\"'`", rune(text[0])) }

// scanQuoted reads a Go string literal. Single quotes also make a string,
// taken as it stands, which spares escaping inside JSON.
func scanQuoted(text string) (value, rest string, err error) {
	if text[0] == '\'' {
		if value, rest, closed := strings.Cut(text[1:], "'"); closed {
			return value, rest, nil
		}
	} else if literal, err := strconv.QuotedPrefix(text); err == nil {
		value, err = strconv.Unquote(literal)
		return value, text[len(literal):], err
	}
	return "", "", fmt.Errorf("the string %s is not closed or has a bad escape", text)
}
