package revision

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
)

// project is a repository for one test.
type project struct {
	Repository
	t *testing.T
}

func newProject(t *testing.T, files map[string]string) project {
	t.Setenv(cache.EnvDir, t.TempDir())
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	root, err := filepath.EvalSymlinks(t.TempDir())
	check(t, err)
	p := project{Repository: Repository{Root: root}, t: t}
	p.run("init", "--initial-branch=main")
	p.commit("First", files)
	return p
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (p project) run(args ...string) {
	p.t.Helper()
	settings := []string{"-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "protocol.file.allow=always"}
	cmd := exec.Command("git", append(settings, args...)...)
	cmd.Dir = p.Root
	if out, err := cmd.CombinedOutput(); err != nil {
		p.t.Fatalf("%v: %s", err, out)
	}
}

func (p project) write(files map[string]string) {
	for name, text := range files {
		path := filepath.Join(p.Root, name)
		check(p.t, os.MkdirAll(filepath.Dir(path), 0o777))
		check(p.t, os.WriteFile(path, []byte(text), 0o666))
	}
}

func (p project) commit(subject string, files map[string]string) {
	p.write(files)
	p.run("add", ".")
	p.run("commit", "--allow-empty", "--message", subject)
}

func (p project) checkOut(name string) *Tree {
	commit, err := p.Resolve(p.t.Context(), name)
	check(p.t, err)
	tree, err := p.CheckOut(p.t.Context(), commit)
	check(p.t, err)
	p.t.Cleanup(tree.Close)
	return tree
}

func textsIn(t *testing.T, dir string) map[string]string {
	files, err := fork.Read(os.DirFS(dir))
	check(t, err)
	texts := map[string]string{}
	for name, data := range files {
		texts[name] = string(data)
	}
	return texts
}

func TestATreeHasTheCommitAndTheIgnoredFiles(t *testing.T) {
	art := newProject(t, map[string]string{"hero.png": "old"})
	p := newProject(t, map[string]string{
		".gitignore":     "made/\nnode_modules/\n",
		".gitattributes": "kept.txt export-ignore\n",
		"kept.txt":       "old",
		"game/go.mod":    "module game\n\nreplace (\n\tnear => ../near\n\tfar => ../../far\n)\n",
	})
	p.run("submodule", "add", art.Root, "art")
	p.commit("Add art", nil)
	p.write(map[string]string{
		"kept.txt": "new", "new.txt": "", "art/hero.png": "new", "made/level.bin": "made", "node_modules/big.js": "",
	})
	before := textsIn(t, p.Root)

	tree := p.checkOut("main")
	got := textsIn(t, tree.Dir)
	for _, name := range []string{".gitignore", ".gitattributes", ".gitmodules"} {
		delete(got, name)
	}
	far := filepath.ToSlash(filepath.Join(filepath.Dir(p.Root), "far"))
	want := map[string]string{
		"kept.txt":       "old",
		"art/hero.png":   "old",
		"made/level.bin": "made",
		"game/go.mod":    fmt.Sprintf("module game\n\nreplace (\n\tnear => ../near\n\tfar => %s\n)\n", far),
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("the tree has %q", got)
	}
	_, err := tree.Changes(t.Context())
	check(t, err)
	if !reflect.DeepEqual(textsIn(t, p.Root), before) {
		t.Error("the working tree or the repository has changed")
	}
}

func TestATreeHasTheSamePathWhileThatIsFree(t *testing.T) {
	p := newProject(t, map[string]string{"a": ""})
	commit, err := p.Resolve(t.Context(), "HEAD")
	check(t, err)
	first, err := p.CheckOut(t.Context(), commit)
	check(t, err)
	second := p.checkOut("HEAD")
	first.Close()
	if _, err := os.Stat(first.Dir); err == nil {
		t.Error("a closed tree is still there")
	}
	if third := p.checkOut("HEAD"); second.Dir == first.Dir || third.Dir != first.Dir {
		t.Errorf("the trees are in %s, %s and %s", first.Dir, second.Dir, third.Dir)
	}
}

func TestAnUnknownRevisionSaysWhatMayBeWrong(t *testing.T) {
	origin := newProject(t, nil)
	origin.commit("Second", nil)
	clone := project{Repository: Repository{Root: t.TempDir()}, t: t}
	clone.run("clone", "--depth=1", "file://"+filepath.ToSlash(origin.Root), ".")
	clone.run("branch", "--move", "work")
	hints := map[string]string{"main": `did you mean "origin/main"?`, "HEAD~": "shallow", "--all": "no revision"}
	for name, hint := range hints {
		if _, err := clone.Resolve(t.Context(), name); err == nil || !strings.Contains(err.Error(), hint) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

const bagSource = `package main

const size = 3

type bag[T any] struct{ items []T }

func (b *bag[T]) add(item T) {
	b.items = append(b.items, item)
	println("added")
}

func jump() {
	println("up")
}

func main() {}
`

func TestChangesAreFoundByDeclaration(t *testing.T) {
	p := newProject(t, map[string]string{"main.go": bagSource, "main_test.go": "package main\n"})
	edited := strings.NewReplacer(
		"size = 3", "size = 4",
		"\tprintln(\"added\")\n", "",
		"func jump() {\n", "func leap() {\n\t// A comment is no code.\n\tif true {\n\t\tprintln()\n\t}\n",
	).Replace(bagSource)
	p.write(map[string]string{
		"main.go":       edited,
		"main_test.go":  "package main\n\nfunc helper() {}\n",
		"a b/new é.go":  "package other\r\n\r\nfunc jump() {\r\n\tprintln()\r\n}\r\n",
		"tools/oops.go": "this is not Go",
	})
	changes, err := p.checkOut("HEAD").Changes(t.Context())
	check(t, err)
	want := Changes{
		Declarations: []Declaration{
			{Name: "jump", File: "a b/new é.go", IsFunction: true, Lines: []int{3, 4}},
			{Name: "size", File: "main.go", Lines: []int{3}},
			{Name: "(*bag).add", File: "main.go", IsFunction: true, Cuts: []int{8}},
			{Name: "leap", File: "main.go", IsFunction: true, Lines: []int{11, 13, 14}},
		},
		Renamed: []string{"jump", "leap"},
	}
	if fmt.Sprint(changes) != fmt.Sprint(want) {
		t.Errorf("got %v\nwant %v", changes, want)
	}
}
