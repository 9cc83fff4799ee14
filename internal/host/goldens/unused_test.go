package goldens

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/picture"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

func scriptWith(step string) string { return `{"commands": [` + step + `]}` }

func goTestWith(body string) string { return "package game\nfunc test() {\n" + body + "\n}" }

// unusedIn returns the names of the unused goldens in the checkout's folder "src", and any doubt.
func (c checkout) unusedIn(scripts ...*script.Script) (names, doubt string) {
	unused := FindUnused([]string{c.path("src"), c.path("src/testdata")}, scripts)
	var bases []string
	for _, file := range unused.Files {
		bases = append(bases, filepath.Base(file))
	}
	slices.Sort(bases)
	return strings.Join(bases, " "), unused.Doubt
}

func TestWhatKeepsAGolden(t *testing.T) {
	const both = "title.png title@metal.png"
	const step = `{"golden": {"name": "title"}}`
	const helper = "package helper\nimport \"github.com/ebipilot/ebipilot/testkit\"\nfunc f() { g.Golden(name) }"
	tests := []struct{ file, content, want string }{
		{"src/a.pilot.json", scriptWith(step), ""},
		{"src/a.pilot.json", scriptWith(`{"repeat": {"times": 0, "commands": [` + step + `]}}`), ""},
		{"src/a.pilot.json", scriptWith(`{"golden": {"name": "Title.PNG"}}`), ""},
		{"src/for-run.json", scriptWith(step), ""},
		{"src/utf16.json", "\xff\xfe" + strings.Join(strings.Split(scriptWith(step), ""), "\x00") + "\x00", ""},
		{".hidden/a.pilot.json", scriptWith(`{"golden": {"name": "title", "dir": "../src/testdata"}}`), ""},
		{"src/a.pilot.json", scriptWith(`{"mouse": {"image": "testdata/title.png"}}`), "title@metal.png"},
		{"src/a.pilot.json", scriptWith(`{"golden": {"name": "title", "text": true}}`), both},
		{"other/a.pilot.json", scriptWith(step), both},

		{"src/a_test.go", goTestWith(`mock.Golden("title")`), ""},
		{"src/a_test.go", goTestWith(`game.Golden(t.Name())`), ""},
		{"src/a_test.go", goTestWith(`check := game.GoldenImage`), ""},
		{"src/a_test.go", goTestWith(`game.Golden("half`), ""},
		{"src/a_test.go", goTestWith(`game.Golden("subtitle")`), both},
		{"other/a_test.go", goTestWith(`game.Golden(name)`), both},
		{"other/a_test.go", goTestWith(`t.Chdir("../src"); game.Golden(name)`), ""},
		{"other/helper.go", helper, ""},
		{"src/main.go", goTestWith(`paint(colors.Golden)`), both},
		{"src/main.go", "package game\n//go:embed testdata/title.png", "title@metal.png"},

		{"Makefile", "check:\n\tebipilot golden title", ""},
		{".github/workflows/a.yml", `run: ebipilot golden "$screen"`, ""},
		{"README.md", "ebipilot golden title", both},
		{"src/ebipilot.schema.json", `{"commands": {"golden": {"title": "$ref"}}}`, both},
	}
	for _, test := range tests {
		c := newCheckout(t)
		c.store(title, dots(1))
		c.store(rpc.Golden{Name: "title@metal"}, dots(1))
		c.write(test.file, test.content)
		if got, doubt := c.unusedIn(); got != test.want || doubt != "" {
			t.Errorf("with %s as %q, unused are %q, want %q; %s", test.file, test.content, got, test.want, doubt)
		}
	}
}

func TestPruneRemovesOnlyWhatIsSurelyAGolden(t *testing.T) {
	c := newCheckout(t)
	c.write("src/a.pilot.json", scriptWith(`{"golden": {"name": "used", "dir": "shots"}}`))
	s, err := script.Load(c.path("src/a.pilot.json"))
	c.must(err)
	plain, err := picture.Encode(dots(1))
	c.must(err)
	c.store(title, dots(1))
	marked := c.read(titleFile)
	const lines = "\ufeff# ebipilot golden, version 1\r\nhp = 1\r\n"
	kept := map[string]string{
		"src/shots/used.png":                  marked,
		"src/testdata/sprite.png":             string(plain),
		"src/testdata/level.state.txt":        "a level",
		"src/testdata/later.text.txt":         "# ebipilot golden, version 2\n",
		"src/testdata/x.actual.png":           marked,
		"src/testdata/target.png":             marked,
		"src/assets/copied.png":               marked,
		"src/vendor/lib/testdata/theirs.png":  marked,
		"other/testdata/outside-the-path.png": marked,
	}
	removed := map[string]string{"src/shots/old.png": marked, "src/testdata/menu/hp.state.txt": lines, titleFile: marked}
	for _, files := range []map[string]string{kept, removed} {
		for name, content := range files {
			c.write(name, content)
		}
	}
	c.must(os.Symlink(c.path("src/testdata/target.png"), c.path("src/testdata/link.png")))

	pruned, err := FindUnused([]string{c.path("src")}, []*script.Script{s}).Prune()
	if err != nil || len(pruned) != len(removed) {
		t.Errorf("got %q, %v", pruned, err)
	}
	for name, content := range kept {
		if c.read(name) != content {
			t.Errorf("%s is gone", name)
		}
	}
	for name := range removed {
		if c.read(name) != "" {
			t.Errorf("%s is still there", name)
		}
	}
}

func TestAScriptThatCannotBeReadKeepsEveryGolden(t *testing.T) {
	for file, content := range map[string]string{
		"other/a.pilot.json": "{",
		"other/for-run.json": scriptWith(`{"golden": {"label": "x"}}`),
	} {
		c := newCheckout(t)
		c.store(title, dots(1))
		c.write(file, content)
		_, err := FindUnused([]string{c.path("src")}, nil).Prune()
		wantError(t, err, filepath.FromSlash(file))
		if c.read(titleFile) == "" {
			t.Errorf("with %s, the golden is gone", file)
		}
	}
}
