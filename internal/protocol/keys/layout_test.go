package keys

import (
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

// play returns what some keystrokes type when only their keys are given.
func play(l Layout, keystrokes []Keystroke) string {
	var accents Accents
	var typed []rune
	for _, keystroke := range keystrokes {
		chord := keystroke.Keys
		held := Modifiers{Shift: slices.Contains(chord, ShiftLeft), AltRight: slices.Contains(chord, AltRight)}
		if char := accents.Next(l.Char(chord[len(chord)-1], held)); char != 0 {
			typed = append(typed, char)
		}
	}
	return string(typed)
}

func TestEveryChartHasACharacterForEachKey(t *testing.T) {
	for _, c := range charts {
		for row, rowNames := range mainBlock {
			want := len(strings.Fields(rowNames))
			if utf8.RuneCountInString(c.plain[row]) != want || utf8.RuneCountInString(c.shifted[row]) != want {
				t.Errorf("row %d of %s does not have %d keys", row, c.name, want)
			}
		}
	}
}

func TestTheKeystrokesForACharacterTypeIt(t *testing.T) {
	for _, c := range charts {
		for char := ' '; char <= '№'; char++ {
			keystrokes := c.name.Keystrokes(char)
			if keystrokes[0].Keys == nil {
				if char < unicode.MaxASCII && c.name != "russian" {
					t.Errorf("%s has no key for %q", c.name, char)
				}
				continue
			}
			if typed := play(c.name, keystrokes); typed != string(char) {
				t.Errorf("on %s, %q is %v, which types %q", c.name, char, keystrokes, typed)
			}
		}
	}
}

func TestLabels(t *testing.T) {
	want := map[Layout]string{
		"":        "q y ; [ 2 = . ",
		"azerty":  "a y m ^ é = . ",
		"qwertz":  "q z ö ü 2 ´ . ",
		"russian": "й н ж х 2 = . ",
		"dvorak":  "' f s / 2 ] . ",
	}
	for layout, labels := range want {
		var got []string
		for _, name := range strings.Fields("Q Y Semicolon BracketLeft Digit2 Equal NumpadDecimal Space") {
			got = append(got, layout.Label(named(name)))
		}
		if strings.Join(got, " ") != labels {
			t.Errorf("the layout %q has %q, want %q", layout, got, labels)
		}
	}
}

func TestModifiersPickTheCharacter(t *testing.T) {
	tests := []struct {
		layout Layout
		key    string
		held   Modifiers
		want   rune
	}{
		{"us", "A", Modifiers{CapsLock: true, Shift: true}, 'a'},
		{"us", "Digit2", Modifiers{CapsLock: true}, '2'},
		{"us", "E", Modifiers{AltRight: true}, 0},
		{"azerty", "Digit2", Modifiers{CapsLock: true}, 'É'},
		{"azerty", "Digit2", Modifiers{CapsLock: true, Shift: true}, '2'},
		{"qwertz", "NumpadDecimal", Modifiers{NumLock: true}, ','},
		{"qwertz", "NumpadDecimal", Modifiers{}, 0},
	}
	for _, test := range tests {
		if got := test.layout.Char(named(test.key), test.held); got != test.want {
			t.Errorf("%+v gives %q", test, got)
		}
	}
}

func TestADeadKeyAffectsOnlyTheNextCharacter(t *testing.T) {
	for presses, want := range map[string]string{
		deadCircumflex + "ee":                 "êe",
		deadCircumflex + "\x00E":              "Ê",
		deadCircumflex + "qe":                 "e",
		deadCircumflex + deadCircumflex + "e": "^e",
	} {
		var accents Accents
		got := strings.ReplaceAll(strings.Map(accents.Next, presses), "\x00", "")
		if got != want {
			t.Errorf("%+q types %q, want %q", presses, got, want)
		}
	}
}

func TestParseLayout(t *testing.T) {
	if layout, err := ParseLayout("AZERTY"); layout != "azerty" || err != nil {
		t.Errorf("AZERTY is %q, %v", layout, err)
	}
	if _, err := ParseLayout("azerti"); err == nil || !strings.Contains(err.Error(), `did you mean "azerty"`) {
		t.Errorf("the error is %v", err)
	}
}
