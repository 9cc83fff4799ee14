package project

import (
	"regexp"
	"strings"
)

// GOFLAGS is not split as a shell would split it. A word may be in single or double quotes as a whole,
// quotes inside a word are ordinary characters, and there are no escapes, so a Windows path keeps its
// backslashes. A library for shell quoting would get these wrong, and the go command's own code is internal.

// goflagWord matches a word of GOFLAGS. Just one of its groups is set, to the word without its quotes.
var goflagWord = regexp.MustCompile(`'([^']*)'|"([^"]*)"|(\S+)`)

// goflagValue returns the value of the flag called name in goflags, or "". The last mention wins.
func goflagValue(goflags, name string) string {
	last := ""
	for _, match := range goflagWord.FindAllStringSubmatch(goflags, -1) {
		word := match[1] + match[2] + match[3]
		if value, ok := strings.CutPrefix(strings.TrimLeft(word, "-"), name+"="); ok {
			last = value
		}
	}
	return last
}

// HasGoflag reports whether GOFLAGS gives a value to the flag called name.
func (p *Project) HasGoflag(name string) bool { return goflagValue(p.goflags, name) != "" }

// GoflagTags returns the build tags that GOFLAGS gives.
func (p *Project) GoflagTags() []string {
	return strings.FieldsFunc(goflagValue(p.goflags, "tags"), func(r rune) bool { return r == ',' || r == ' ' })
}

// appendGoflags returns goflags with flags added, each in quotes if it needs them.
func appendGoflags(goflags string, flags []string) string {
	for _, flag := range flags {
		switch {
		case strings.Contains(flag, "'"):
			flag = `"` + flag + `"`
		case strings.Contains(flag, " "):
			flag = "'" + flag + "'"
		}
		goflags += " " + flag
	}
	return strings.TrimSpace(goflags)
}
