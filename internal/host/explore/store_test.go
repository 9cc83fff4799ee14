package explore

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAStoreOfVersion1(t *testing.T) {
	s, err := load("testdata/version1", "vault")
	if err != nil || s.Runs != 40 || len(s.Findings) != 1 || s.Findings[0].Cause.name() != "panic-fight-da03" {
		t.Fatalf("got %+v, %v", s, err)
	}
	kinds := map[kind]bool{}
	for _, a := range s.Plans[0].Actions {
		kinds[a.Kind] = true
	}
	if steps := s.Plans[0].steps(); len(kinds) != 10 || len(steps) != 22 {
		t.Errorf("it has %d kinds, in %d steps", len(kinds), len(steps))
	}
}

func TestAStoreThatCannotBeUsedIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		`{"version": 2, "plans": 7}`:   "needs a later ebipilot",
		`{"version": 1, "game": "no"}`: "is of the game no, not vault",
		`{"version": 1, "game": "vault", "plans": [{"ticks": 9, "actions": [{"kind": "key", "name": "Spcae"}]}]}`: `unknown key "Spcae"`,
		`{"name": "mine"}`: "it has no version",
		`{"version": 1, `:  "remove it to start afresh",
	} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, storeFile), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := load(dir, "vault"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}
