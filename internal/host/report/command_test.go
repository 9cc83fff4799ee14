package report

import "testing"

func TestPowerShellGetsEachWordAsItIs(t *testing.T) {
	for word, want := range map[string]string{
		`tests\menu.pilot.json`: `tests\menu.pilot.json`,
		`--launch=C:\game`:      `--launch=C:\game`,
		`--`:                    `--`,
		`-run`:                  `-run`,
		`-test.v`:               `"-test.v"`,
		`--tags=a,b`:            `"--tags=a,b"`,
		`C:\My Games\it's.json`: `"C:\My Games\it's.json"`,
		`a&b;(c)|@d#`:           `"a&b;(c)|@d#"`,
		`^TestMenu$`:            `'^TestMenu$'`,
		`$(calc) it's ’`:        `'$(calc) it''s ’’'`,
		"a`b":                   "'a`b'",
		`say "hi”`:              `'say "hi”'`,
		`%PATH%`:                `'%PATH%'`,
		`My Games\`:             `'My Games\'`,
		"two\nlines":            "'two\nlines'",
		``:                      `''`,
	} {
		if got := powerShellCommand([]string{"go", word}); got != "go "+want {
			t.Errorf("%q: got %s, want go %s", word, got, want)
		}
	}
}
