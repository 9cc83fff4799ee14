package explore

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAStoreOfVersion1(t *testing.T) {
	s, err := loadStore("testdata/version1", "vault")
	must(t, err)
	if s.Runs != 40 || len(s.Findings) != 1 || s.Findings[0].Cause.name() != "panic-fight-da03" {
		t.Fatalf("got %+v", s)
	}
	kinds := map[inputKind]bool{}
	for _, a := range s.Plans[0].Actions {
		kinds[a.Kind] = true
	}
	steps := s.Plans[0].steps()
	if len(kinds) != 10 || len(steps) != 22 {
		t.Errorf("it has %d kinds, in %d steps", len(kinds), len(steps))
	}
}

func TestAStoreThatCannotBeUsedIsRefused(t *testing.T) {
	withActions := func(actions string) string {
		return `{"version": 1, "game": "vault", "plans": [{"ticks": 9, "actions": [` + actions + `]}]}`
	}
	tests := []struct{ text, want string }{
		{text: `{"version": 2, "plans": 7}`, want: "needs a later ebipilot"},
		{text: `{"version": 1, "game": "no"}`, want: "is of the game no, not vault"},
		{text: withActions(`{"kind": "key", "name": "Spcae"}`), want: `unknown key "Spcae"`},
		{text: withActions(`{"kind": "kick", "at": 2}`), want: `it has a "kick" at tick 2`},
		{text: withActions(`{"kind": "move", "at": -1}`), want: `it has a "move" at tick -1`},
		{text: withActions(`{"kind": "move", "at": 5}, {"kind": "move", "at": 4}`), want: `it has a "move" at tick 4`},
		{text: `{"version": 1, "game": "vault", "grid": {"position": ["x"]}}`, want: "it has cells of 0 by 0"},
		{text: `{"name": "mine"}`, want: "it has no version"},
		{text: `{"version": 1, `, want: "remove it to start afresh"},
	}
	for _, test := range tests {
		dir := t.TempDir()
		must(t, os.WriteFile(filepath.Join(dir, storeFile), []byte(test.text), 0o600))
		_, err := loadStore(dir, "vault")
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %q", test.text, err, test.want)
		}
	}
}
