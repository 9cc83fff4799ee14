package session

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/launch"
	"github.com/ebipilot/ebipilot/script"
)

// newProject returns the root of a module that has a config file and the folder "game".
func newProject(t *testing.T) string {
	t.Helper()
	root := t.TempDir()
	for name, text := range map[string]string{
		"go.mod":          "module game\n",
		script.ConfigFile: `{"launch": {"target": "./game", "sandbox": true, "seed": 7, "tags": ["a"]}}`,
	} {
		if err := os.WriteFile(filepath.Join(root, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Mkdir(filepath.Join(root, "game"), 0o700); err != nil {
		t.Fatal(err)
	}
	return root
}

func TestTheConfigFileLiesUnderBlocksAndFlags(t *testing.T) {
	root := newProject(t)
	for name, test := range map[string]struct {
		header, off string
		want        []string
	}{
		"no block":         {want: []string{"--seed=7", "--tags=a", "--sandbox"}},
		"a flag turns off": {off: "sandbox", want: []string{"--seed=7", "--tags=a", "--sandbox=false"}},
		"a block adds and replaces": {
			header: `"launch": {"target": ".", "no_seed": true, "tags": "b"},`,
			want:   []string{"--no-seed", "--tags=a", "--tags=b", "--sandbox"},
		},
		"a block turns off": {
			header: `"launch": {"target": ".", "sandbox": false, "tags": []},`,
			want:   []string{"--seed=7", "--sandbox=false"},
		},
		"a recording takes nothing": {
			header: `"recorded": {}, "launch": {"target": ".", "seed": 1, "tags": "b", "sandbox": true},`,
			want:   []string{"--seed=1", "--tags=b", "--sandbox"},
		},
	} {
		s, err := script.Parse(name, []byte("{"+test.header+`"commands": []}`))
		if err != nil {
			t.Fatal(err)
		}
		s.Dir = filepath.Join(root, "game")
		var given Options
		if test.off != "" {
			launch.Pin(&given.Options, test.off)
		}
		got, err := given.ForScript(s).WithConfig()
		if err != nil {
			t.Fatal(err)
		}
		// Only what the file sets is of interest among the options that are turned off.
		flags := slices.DeleteFunc(launch.Flags(got.Options), func(flag string) bool {
			return flag != "--sandbox=false" && strings.HasSuffix(flag, "=false")
		})
		if !slices.Equal(flags, test.want) || filepath.Join(got.Module, got.Target) != s.Dir {
			t.Errorf("%s: got %q for %s in %s, want %q", name, flags, got.Target, got.Module, test.want)
		}
	}
}

func TestTheConfigFileIsThatOfTheTargetsModule(t *testing.T) {
	t.Chdir(newProject(t))
	other := t.TempDir()
	got, err := Options{Options: launch.Options{Target: other}}.WithConfig()
	if err != nil || got.Sandbox || got.Target != other {
		t.Errorf("a game of another module got %+v, %v", got.Options, err)
	}
	t.Chdir(other)
	if (Options{}).NamesGame() {
		t.Error("a folder without a config file names a game")
	}
}

func TestTheConfigFilesFontsAreRelativeToIt(t *testing.T) {
	root := newProject(t)
	const config = `{"fonts": [{"image": "art/font.png", "letters": "AB", "cell": "8x8"}]}`
	if err := os.WriteFile(filepath.Join(root, script.ConfigFile), []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	var given Options
	given.Target = filepath.Join(root, "game")
	got, err := given.WithConfig()
	want := []launch.Font{{Image: filepath.Join(root, "art", "font.png"), Letters: "AB", Cell: "8x8"}}
	if err != nil || !slices.Equal(got.Fonts, want) {
		t.Errorf("got %v, %v", got.Fonts, err)
	}
}
