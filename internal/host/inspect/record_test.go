package inspect

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestARecorderWritesOnlyNewFilesInItsFolder(t *testing.T) {
	dir := t.TempDir()
	noError(t, os.WriteFile(filepath.Join(dir, "old.pilot.json"), []byte(`{"recorded": {}}`), 0o600))
	// Each of these is refused before the game is needed.
	recorder := NewRecorder(nil, dir)
	for _, name := range []string{"", "../up", "a/b", `a\b`, "/root", ".hidden", "C:x"} {
		_, saveErr := recorder.Save(t.Context(), name)
		_, goldenErr := recorder.AddGolden(t.Context(), name)
		if saveErr == nil || goldenErr == nil {
			t.Errorf("%q: got %v and %v", name, saveErr, goldenErr)
		}
	}
	for _, name := range []string{"old", "old.pilot.json"} {
		if _, err := recorder.Save(t.Context(), name); err == nil || !strings.Contains(err.Error(), "exists already") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
