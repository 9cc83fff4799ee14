package words

import (
	"strings"
	"testing"
)

func TestNearest(t *testing.T) {
	long := strings.Repeat("x", maxWord+1)
	candidates := []string{"A", "Space", "Escape", "screenshot", "step", "stop", long}
	tests := map[string]struct{ word, want string }{
		"another case":             {"SPACE", "Space"},
		"two letters swapped":      {"Spcae", "Space"},
		"a missing letter":         {"Escpe", "Escape"},
		"three edits in ten":       {"skreanshut", "screenshot"},
		"two edits in five":        {"Spxxe", ""},
		"the first of two as near": {"stip", "step"},
		"a prefix":                 {"scr", "screenshot"},
		"too short a prefix":       {"sc", ""},
		"no letter in common":      {"b", ""},
		"nothing":                  {"", ""},
		"too long a word":          {long, ""},
	}
	for name, test := range tests {
		got, ok := ClosestMatch(test.word, candidates)
		if got != test.want || ok != (test.want != "") {
			t.Errorf("%s: got %q and %t, want %q", name, got, ok, test.want)
		}
	}
}

func TestHints(t *testing.T) {
	candidates := []string{"press", "release"}
	tests := map[string]struct{ got, want string }{
		"a hint":           {DidYouMean("pres", candidates), `; did you mean "press"?`},
		"no hint":          {DidYouMean("jump", candidates), ""},
		"a hint, no list":  {DidYouMeanOrChoices("pres", candidates), `; did you mean "press"?`},
		"a list":           {DidYouMeanOrChoices("jump", candidates), "; the choices are press, release"},
		"nothing to offer": {DidYouMeanOrChoices("jump", nil), ""},
	}
	for name, test := range tests {
		if test.got != test.want {
			t.Errorf("%s: got %q, want %q", name, test.got, test.want)
		}
	}
}
