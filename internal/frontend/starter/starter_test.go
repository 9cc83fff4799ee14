package starter

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/script"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// checkActions sets up the current folder, and checks what was done with each file.
func checkActions(t *testing.T, want ...string) {
	t.Helper()
	files, err := Write(t.Context(), ".", func(text string) { t.Errorf("it said %q", text) })
	check(t, err)
	var got []string
	for _, file := range files {
		got = append(got, file.Action)
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want the actions %v", files, want)
	}
}

func TestASecondWriteRenewsOnlyTheSchema(t *testing.T) {
	t.Chdir(t.TempDir())
	checkActions(t, "wrote", "wrote", "wrote", "wrote", "wrote", "wrote")
	smokePath := filepath.Join(ScriptsDir, "smoke.pilot.json")
	smoke, err := os.ReadFile(smokePath)
	check(t, err)
	if !strings.Contains(string(smoke), `{"target": "..",`) {
		t.Errorf("the script does not name the game from its own folder:\n%s", smoke)
	}

	check(t, os.WriteFile(smokePath, []byte("edited"), 0o600))
	check(t, os.WriteFile(filepath.Join(ScriptsDir, schemaFile), []byte("stale"), 0o600))
	checkActions(t, "kept", "kept", "updated", "kept", "kept", "kept")
}

func TestTheConfigFileGoesInTheModulesRoot(t *testing.T) {
	root := t.TempDir()
	game := filepath.Join(root, "cmd", "game")
	check(t, os.MkdirAll(game, 0o700))
	check(t, os.WriteFile(filepath.Join(root, "go.mod"), []byte("module game\n"), 0o600))
	t.Chdir(game)
	_, err := Write(t.Context(), ".", func(string) {})
	check(t, err)
	config, err := script.LoadConfig(root)
	check(t, err)
	if config.Launch.Target != "./cmd/game" || !config.Launch.Sandbox {
		t.Errorf("got the launch options %+v", config.Launch)
	}
}

func TestNothingIsWrittenIfAFileCannotBeRead(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.MkdirAll(filepath.Join(ScriptsDir, schemaFile), 0o700))
	if _, err := Write(t.Context(), ".", func(string) {}); err == nil {
		t.Error("a folder in the schema's place gave no error")
	}
	if _, err := os.Stat(".mcp.json"); err == nil {
		t.Error(".mcp.json was written")
	}
}
