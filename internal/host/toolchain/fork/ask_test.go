package fork

import (
	"go/parser"
	"go/token"
	"maps"
	"strings"
	"testing"
	"testing/fstest"
)

const testTable = `# A comment.
.      Held        Key     Key  -
.      Pad.Tilt    PadAxis Axis -
util   AllHeld     Key     -    -  # Another comment.
.      FineCursor  Cursor  -    v2.10
`

const (
	heldSource    = "package game\n\n// Held tells.\nfunc Held(key Key) bool {\n\treturn false\n}\n"
	tiltSource    = "package game\n\nfunc (p *Pad) Tilt(id int, axis other.Axis) int { return 0 }\n"
	allHeldSource = "package util // A comment.\n\nimport \"fmt\"\n\nfunc AllHeld() {\n\tfmt.Println()\n}\n"
)

// testSet returns a set with the rows of testTable, and no hooks.patch.
func testSet(minor string) *Set {
	return &Set{
		Minor: minor,
		Added: Files{
			askTableFile:   []byte(testTable),
			askMissingFile: []byte("package pilot\n"),
		},
	}
}

// testEngine returns an engine that testTable fits on v2.9, with some files replaced or added.
func testEngine(replaced map[string]string) fstest.MapFS {
	sources := map[string]string{
		"held.go":      heldSource,
		"tilt.go":      tiltSource,
		"util/util.go": allHeldSource,
	}
	maps.Copy(sources, replaced)
	engine := fstest.MapFS{}
	for name, source := range sources {
		engine[name] = &fstest.MapFile{Data: []byte(source)}
	}
	return engine
}

func TestAskHooksAreFoundByName(t *testing.T) {
	tests := []struct {
		name     string
		replaced map[string]string
		// want has, by file, a text that the patched file must contain.
		want map[string]string
	}{
		{
			name: "as written",
			want: map[string]string{
				"held.go":      "func Held(key Key) bool { pilotask.Ask(pilotask.Key, int(key));",
				"tilt.go":      "{ pilotask.Ask(pilotask.PadAxis, int(axis)); /* Added by ebipilot. */ return 0 }",
				"util/util.go": "func AllHeld() { pilotask.Ask(pilotask.Key, pilotask.Any);",
			},
		},
		{
			name:     "renamed and moved parameter",
			replaced: map[string]string{"held.go": "package game\nfunc Held(player int,\n\tk Key) bool {\n}\n"},
			want:     map[string]string{"held.go": "k Key) bool { pilotask.Ask(pilotask.Key, int(k));"},
		},
		{
			name:     "changed comment",
			replaced: map[string]string{"held.go": strings.Replace(heldSource, "tells.", "is\n// func Held() {", 1)},
			want:     map[string]string{"held.go": "// func Held() {\nfunc Held(key Key) bool { pilotask.Ask("},
		},
		{
			name:     "Windows line ends",
			replaced: map[string]string{"held.go": strings.ReplaceAll(heldSource, "\n", "\r\n")},
			want:     map[string]string{"held.go": "int(key)); /* Added by ebipilot. */\n\treturn false\n"},
		},
		{
			name: "moved to a file for each platform",
			replaced: map[string]string{
				"held.go":         "package game\n",
				"held_linux.go":   heldSource,
				"held_windows.go": heldSource,
			},
			want: map[string]string{
				"held_linux.go":   "pilotask.Ask(",
				"held_windows.go": "pilotask.Ask(",
			},
		},
		{
			name: "two functions in one file",
			replaced: map[string]string{
				"held.go": "package game\n",
				"tilt.go": tiltSource + "func Held(key Key) {}\n",
			},
			want: map[string]string{"tilt.go": "return 0 }\nfunc Held(key Key) { pilotask.Ask("},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			engine := testEngine(test.replaced)
			changes, err := testSet("v2.9").Changes(engine, nil)
			check(t, err)
			if _, kept := changes[askMissingFile]; kept {
				t.Error("the fork says that the hooks are missing")
			}
			for name, want := range test.want {
				got := string(changes[name])
				if !strings.Contains(got, want) {
					t.Errorf("%s lacks %q:\n%s", name, want, got)
				}
				checkStillGo(t, string(engine[name].Data), got)
			}
		})
	}
}

// checkStillGo checks that a patched file parses, imports the hook once and has kept its lines.
func checkStillGo(t *testing.T, stock, patched string) {
	t.Helper()
	_, err := parser.ParseFile(token.NewFileSet(), "patched.go", patched, 0)
	check(t, err)
	if strings.Count(patched, "import pilotask") != 1 {
		t.Errorf("the hook is not imported exactly once:\n%s", patched)
	}
	if strings.Count(patched, "\n") != strings.Count(stock, "\n") {
		t.Errorf("the number of lines has changed:\n%s", patched)
	}
}

func TestOneMisfitLeavesOutEveryAskHook(t *testing.T) {
	misfits := map[string]string{
		"missing function":     "package game\n",
		"only a method":        "package game\nfunc (Pad) Held(key Key) {}\n",
		"another type":         "package game\nfunc Held(key string) {}\n",
		"a slice":              "package game\nfunc Held(keys []Key) {}\n",
		"two candidates":       "package game\nfunc Held(key, other Key) {}\n",
		"blank parameter":      "package game\nfunc Held(_ Key) {}\n",
		"unnamed parameter":    "package game\nfunc Held(Key) {}\n",
		"no body":              "package game\nfunc Held(key Key)\n",
		"file does not parse":  "package game\nfunc Held(key Key) {\n",
		"one platform differs": "package game\nfunc Held(key Key) {}\nfunc Held(key int) {}\n",
	}
	for name, source := range misfits {
		t.Run(name, func(t *testing.T) {
			engine := testEngine(map[string]string{"held.go": source})
			checkNoAskHooks(t, testSet("v2.9"), engine)
		})
	}
	t.Run("after others have fitted", func(t *testing.T) {
		engine := testEngine(nil)
		delete(engine, "util/util.go")
		checkNoAskHooks(t, testSet("v2.9"), engine)
	})
	t.Run("a function that this minor should have", func(t *testing.T) {
		checkNoAskHooks(t, testSet("v2.10"), testEngine(nil))
	})
}

// checkNoAskHooks checks that a fork is made with the added files alone, askMissingFile among them.
func checkNoAskHooks(t *testing.T, set *Set, engine fstest.MapFS) {
	t.Helper()
	changes, err := set.Changes(engine, nil)
	check(t, err)
	if changes.Hash() != set.Added.Hash() {
		t.Errorf("the changes are not just the added files: %s", changes)
	}
}

func TestAskHooksGoOnTopOfThePatch(t *testing.T) {
	set := testSet("v2.9")
	set.Hooks = []byte(`--- held.go
+++ held.go
@@ -4,2 +4,3 @@
 func Held(key Key) bool {
+	hook()
 	return false
`)
	changes, err := set.Changes(testEngine(nil), nil)
	check(t, err)
	if got := string(changes["held.go"]); !strings.Contains(got, "int(key)); /* Added by ebipilot. */\n\thook()\n") {
		t.Errorf("got\n%s", got)
	}
}

// A vendor folder has only the packages that the game uses.
func TestSkippedPackageNeedsNoAskHooks(t *testing.T) {
	engine := testEngine(nil)
	delete(engine, "util/util.go")
	skipUtil := func(name string) bool { return strings.HasPrefix(name, "util/") }
	changes, err := testSet("v2.9").Changes(engine, skipUtil)
	check(t, err)
	if changes[askMissingFile] != nil || changes["held.go"] == nil {
		t.Errorf("the other hooks were not applied: %s", changes)
	}
}

func TestBadRowInTheAskTableIsAnError(t *testing.T) {
	for _, row := range []string{". Held Key", ". Held Key Key 2.10"} {
		set := testSet("v2.9")
		set.Added[askTableFile] = []byte("\n" + row + "\n")
		_, err := set.Changes(testEngine(nil), nil)
		if err == nil || !strings.Contains(err.Error(), "ask_hooks.txt:2: ") {
			t.Errorf("%q gave the error %v", row, err)
		}
	}
}

// The cache key of a fork covers Hooks and Added, so the table has to be among the added files.
func TestEverySetCarriesTheAskTable(t *testing.T) {
	for _, set := range embeddedSets(t) {
		hooks, err := set.askHooks()
		check(t, err)
		if len(hooks) == 0 {
			t.Errorf("%s has no Ask hooks", set.Minor)
		}
		if set.Added[askMissingFile] == nil {
			t.Errorf("%s has no %s", set.Minor, askMissingFile)
		}
		if strings.Contains(string(set.Hooks), ".Ask(") {
			t.Errorf("%s/hooks.patch calls Ask; add a row to %s instead", set.Minor, askTableFile)
		}
	}
}
