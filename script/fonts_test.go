package script

import (
	"slices"
	"strings"
	"testing"
)

func parseFonts(fonts string) (*Script, error) {
	return Parse("a.json", []byte(`{"launch": {"target": ".", "fonts": `+fonts+`}, "commands": []}`))
}

func TestFontsAreRead(t *testing.T) {
	s, err := parseFonts(`[{"image": "hud.sheet", "letters": "AB", "cell": "8x16"}]`)
	want := []Font{{Image: "hud.sheet", Letters: "AB", Cell: "8x16"}}
	if err != nil || !slices.Equal(s.Launch.Fonts, want) {
		t.Errorf("got %+v and %v", s, err)
	}
}

func TestABadFontIsRefused(t *testing.T) {
	for fonts, want := range map[string]string{
		`{}`:                               "fonts must be a list",
		`[{"image": "a", "letters": "A"}]`: `a font needs "cell"`,
		`[{"image": "a", "leters": "A"}]`:  `did you mean "letters"`,
		`[{"image": "", "letters": "A", "cell": "8x8"}]`:   "needs an image",
		`[{"image": "a[", "letters": "A", "cell": "8x8"}]`: "nor a state path",
		`[{"image": "a", "letters": " ", "cell": "8x8"}]`:  "needs letters",
		`[{"image": "a", "letters": "A", "cell": "0x8"}]`:  "needs a cell of WIDTHxHEIGHT",
		`[{"image": "a", "letters": "A", "cell": 8}]`:      "cell must be a string",
	} {
		if _, err := parseFonts(fonts); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", fonts, err, want)
		}
	}
}
