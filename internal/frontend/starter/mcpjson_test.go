package starter

import (
	"strings"
	"testing"
)

func TestAddingTheServerOnlyInserts(t *testing.T) {
	// The file is before followed by after, and inserted is wanted between the two.
	tests := []struct{ before, inserted, after string }{
		{before: `{`, inserted: `"mcpServers": {` + serverEntry + `}`, after: `}`},
		{before: `{"mcpServers": {`, inserted: serverEntry, after: `}}`},
		{
			before:   "\ufeff{\r\n\t\"mcpServers\": {",
			inserted: "\r\n\t\t" + serverEntry + ",",
			after:    "\r\n\t\t\"other\": {\"env\": {\"N\": 1e400}}\r\n\t}\r\n}\r\n",
		},
		{
			before:   "{",
			inserted: "\n  \"mcpServers\": {" + serverEntry + "},",
			after:    " // Mine.\n  \"z\": 1, \"a\": \"\\u00e9\",\n}",
		},
	}
	for _, test := range tests {
		want := test.before + test.inserted + test.after
		got, err := addServer([]byte(test.before + test.after))
		if err != nil || string(got) != want {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
		again, err := addServer(got)
		if err != nil || string(again) != string(got) {
			t.Errorf("a second time gave %q, %v", again, err)
		}
	}
}

func TestABlankFileGetsTheServer(t *testing.T) {
	for _, blank := range []string{"", " \n", "\ufeff"} {
		got, err := addServer([]byte(blank))
		if err != nil || string(got) != newMCPJSON {
			t.Errorf("%q gave %q, %v", blank, got, err)
		}
	}
}

func TestAFileThatCannotTakeTheServerIsRefused(t *testing.T) {
	refusals := map[string]string{
		`[]`:                 "must be an object",
		`{"mcpServers": []}`: "must be an object",
		`{"mcpServers": {`:   "is not JSON",
		// These two are UTF-16.
		"\xff\xfe{\x00}\x00": "is not JSON",
		"\xff\xfe":           "is not JSON",
	}
	for text, want := range refusals {
		got, err := addServer([]byte(text))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %q, %v", text, got, err)
		}
	}
}
