package fork

import (
	"errors"
	"testing"
)

func TestParseVersion(t *testing.T) {
	set, err := For(Embedded(), "v2.9.0")
	if err != nil {
		t.Fatal(err)
	}
	wantByText := map[string]string{
		"v2.9":            set.Base(),
		"2.9":             set.Base(),
		"v2.9.x":          set.Base(),
		"2.9.1":           "v2.9.1",
		"v2.99.0-alpha.1": "v2.99.0-alpha.1",
		// These are refused.
		"":           "",
		"v2":         "",
		"v2.7":       "",
		"v2.99":      "",
		"v1.12.0":    "",
		"latest":     "",
		"v2.9.1+x":   "",
		"v2.9.1/../": "",
	}
	for text, want := range wantByText {
		got, err := ParseVersion(text)
		if got != want || (err != nil) != (want == "") {
			t.Errorf("%q gives %q and %v, want %q", text, got, err, want)
		}
	}
}

func TestARefusalNamesTheNearestMinor(t *testing.T) {
	sets, err := Sets(Embedded())
	if err != nil {
		t.Fatal(err)
	}
	wantByVersion := map[string]string{"v2.0.0": sets[0].Minor, "v2.99.0": sets[len(sets)-1].Minor}
	for version, want := range wantByVersion {
		_, err := For(Embedded(), version)
		var refusal *UnsupportedError
		if !errors.As(err, &refusal) || refusal.Nearest != want {
			t.Errorf("%s gives %#v, want %s", version, err, want)
		}
	}
}
