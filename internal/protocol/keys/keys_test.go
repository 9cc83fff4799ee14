package keys

import (
	"strings"
	"testing"
)

func TestParseAcceptsEverySpelling(t *testing.T) {
	tests := map[string]string{
		"KeyA":     "KeyA",
		"a":        "KeyA",
		"KEYSPACE": "KeySpace",
		"up":       "KeyArrowUp",
		"Key7":     "KeyDigit7",
		"KeyKP3":   "KeyNumpad3",
		"KeyShift": "KeyShiftLeft",
		"ctrl":     "KeyControlLeft",
		"k":        "KeyK",
		"KeyMenu":  "KeyContextMenu",
	}
	for name, want := range tests {
		if k, err := Parse(name); err != nil || k.String() != want {
			t.Errorf("%q is %v, %v; want %s", name, k, err, want)
		}
	}
}

func TestParseHelpsWithAnUnknownKey(t *testing.T) {
	tests := map[string]string{
		"Spcae":    `"Space"`,
		"KeyEscpe": `"Escape"`,
		"":         "ebipilot keys",
		"Key":      "ebipilot keys",
		"?":        "ebipilot keys",
	}
	for name, want := range tests {
		if _, err := Parse(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %s", name, err, want)
		}
	}
}

func TestEveryListedNameParses(t *testing.T) {
	for _, name := range Names() {
		if k, err := Parse(name); err != nil || !strings.HasPrefix(k.String(), name) || k.spelling(name) != name {
			t.Errorf("%s is %v, %v", name, k, err)
		}
	}
	for i, name := range ButtonNames() {
		if b, err := ParseButton(name); err != nil || int(b) != i%ButtonCount {
			t.Errorf("%s is %d, %v", name, b, err)
		}
	}
}
