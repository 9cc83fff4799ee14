package starter

import (
	"strings"
	"testing"
)

func TestAddingTheServerOnlyInserts(t *testing.T) {
	// The entry goes in place of @, along with what is between the two | around it.
	for _, marked := range []string{
		`{|"mcpServers": {@}|}`,
		`{"mcpServers": {|@|}}`,
		"\ufeff{\r\n\t\"mcpServers\": {|\r\n\t\t@,|\r\n\t\t\"other\": {\"env\": {\"N\": 1e400}}\r\n\t}\r\n}\r\n",
		"{|\n  \"mcpServers\": {@},| // Mine.\n  \"z\": 1, \"a\": \"\\u00e9\",\n}",
	} {
		parts := strings.Split(marked, "|")
		got, err := addServer([]byte(parts[0] + parts[2]))
		if want := strings.Replace(strings.Join(parts, ""), "@", serverEntry, 1); err != nil || string(got) != want {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
		if again, _ := addServer(got); string(again) != string(got) {
			t.Errorf("a second time gave %q", again)
		}
	}
	for _, bad := range []string{`[]`, `{"mcpServers": []}`, `{"mcpServers": {`} {
		if got, err := addServer([]byte(bad)); err == nil {
			t.Errorf("%s gave %s", bad, got)
		}
	}
}
