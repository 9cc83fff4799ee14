package project

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newFolder returns a new folder that holds files.
func newFolder(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		check(t, os.MkdirAll(filepath.Dir(path), 0o755))
		check(t, os.WriteFile(path, []byte(text), 0o600))
	}
	return dir
}

func inspect(t *testing.T, dir, goflags string) *Project {
	t.Helper()
	t.Setenv("GOFLAGS", "-buildvcs=false "+goflags)
	t.Setenv("GOWORK", "off")
	t.Setenv(cache.EnvDir, t.TempDir())
	p, err := Inspect(t.Context(), dir)
	check(t, err)
	return p
}

func goList(t *testing.T, g gocmd.Go, args ...string) string {
	t.Helper()
	out, err := g.Run(t.Context(), append([]string{"list"}, args...)...)
	check(t, err)
	return strings.TrimSpace(string(out))
}

func TestVendorIsReadWhenTheGoCommandReadsIt(t *testing.T) {
	const (
		goMod      = "module game\n%s\nrequire example.com/lib v0.0.0\nreplace example.com/lib => ./lib\n"
		modulesTxt = "# example.com/lib v0.0.0 => ./lib\n## explicit\nexample.com/lib\n# example.com/lib => ./lib\n"
	)
	allGoflags := []string{
		"",
		"-mod=mod",
		"-mod=vendor",
		"--mod=vendor",
		"'-mod=readonly'",
		`-mod=mod "-mod=vendor"`,
		"'-ldflags=-s -mod=mod'",
	}
	for _, goLine := range []string{"go 1.13", "go 1.14", "go 1.22"} {
		for _, goflags := range allGoflags {
			t.Run(goLine+" "+goflags, func(t *testing.T) {
				dir := newFolder(t, map[string]string{
					"go.mod":                        fmt.Sprintf(goMod, goLine),
					"lib/go.mod":                    "module example.com/lib\n",
					"lib/lib.go":                    "package lib\n",
					"vendor/example.com/lib/lib.go": "package lib\n",
					"vendor/modules.txt":            modulesTxt,
				})
				p := inspect(t, dir, goflags)
				libDir := goList(t, p.Go, "-f", "{{.Dir}}", "example.com/lib")
				readsVendor := strings.HasSuffix(filepath.ToSlash(libDir), "/vendor/example.com/lib")
				if (p.Vendor != "") != readsVendor {
					t.Errorf("Vendor is %q, but the go command reads %s", p.Vendor, libDir)
				}
			})
		}
	}
}

func TestPathsSurviveGOFLAGS(t *testing.T) {
	for _, name := range []string{"plain", "two words", "it's", "Ann's games", "été"} {
		t.Run(name, func(t *testing.T) {
			dir := newFolder(t, map[string]string{
				"go.mod":             "module own\n",
				name + "/theirs.mod": "module theirs\n",
				name + "/ours.mod":   "module ours\n",
			})
			p := inspect(t, dir, `"-modfile=`+name+`/theirs.mod"`)
			if !p.Owns("theirs") {
				t.Error("the -modfile of GOFLAGS was not read")
			}
			arrangement := Arrangement{flags: []string{"-modfile=" + filepath.Join(dir, name, "ours.mod")}}
			env, err := p.Environ(t.Context(), arrangement)
			check(t, err)
			if got := goList(t, gocmd.Go{Dir: dir, Env: env}, "-m"); got != "ours" {
				t.Errorf("with %q the module is %s", env, got)
			}
		})
	}
}

// moduleOf returns a main module in dir, whose go.mod has some lines.
func moduleOf(t *testing.T, dir, lines string) *mainModule {
	t.Helper()
	file, err := modfile.Parse("go.mod", []byte("module game\n"+lines), nil)
	check(t, err)
	return &mainModule{dir: dir, goModPath: "go.mod", file: file}
}

func TestDependencyFollowsReplaceLines(t *testing.T) {
	const required = "require a.io/lib v1.2.0\n"
	dir := t.TempDir()
	tests := []struct {
		lines string
		want  Dependency
	}{
		{lines: "require a.io/other v1.0.0\n"},
		{lines: required, want: Dependency{Version: "v1.2.0"}},
		{lines: required + "replace a.io/lib v1.1.0 => ./old\n", want: Dependency{Version: "v1.2.0"}},
		{
			lines: required + "replace a.io/lib => b.io/lib v1.3.0\n",
			want:  Dependency{Version: "v1.2.0", Replacement: module.Version{Path: "b.io/lib", Version: "v1.3.0"}},
		},
		{
			lines: required + "replace a.io/lib v1.2.0 => ./exact\nreplace a.io/lib => b.io/lib v1.3.0\n",
			want:  Dependency{Version: "v1.2.0", Dir: filepath.Join(dir, "exact")},
		},
	}
	for _, test := range tests {
		p := Project{modules: []*mainModule{moduleOf(t, dir, test.lines)}}
		if got := p.dependency("a.io/lib"); got != test.want {
			t.Errorf("with\n%sgot %+v, want %+v", test.lines, got, test.want)
		}
	}
}

func TestRedirectsEditOnlyACopyOfGoMod(t *testing.T) {
	m := moduleOf(t, ".", "require a.io/lib v1.2.0\nreplace a.io/lib v1.2.0 => ./old\n")
	before := string(modfile.Format(m.file.Syntax))
	got, err := m.redirected([]Redirect{
		{Path: "a.io/lib", Dir: "./lib", Require: "v0.0.0"},
		{Path: "a.io/agent", Dir: "./agent", Require: "v0.0.0"},
	})
	check(t, err)
	const want = `module game

require (
	a.io/agent v0.0.0 // indirect
	a.io/lib v1.2.0
)

replace a.io/lib => ./lib

replace a.io/agent => ./agent
`
	if string(got) != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if after := string(modfile.Format(m.file.Syntax)); after != before {
		t.Errorf("the module's own go.mod has become\n%s", after)
	}
}

func TestEditsToACopyOfGoModAreToldFromDamage(t *testing.T) {
	const (
		text = "module game\nrequire a.io/lib v1.2.0 // indirect\n"
		sums = "a.io/lib v1.2.0 h1:abc=\n"
	)
	tests := []struct {
		name, text, sums string
		valid            bool
	}{
		{name: "unchanged", text: text, sums: sums, valid: true},
		{name: "edited", text: "module game\nrequire a.io/lib v1.3.0\n", sums: sums + "b.io/x v1.0.0 h1:d=\n", valid: true},
		{name: "unparsable", text: text + "require (\n", sums: sums},
		{name: "cut at the end of a line", text: "module game\n", sums: sums},
		{name: "without its checksums", text: text},
		{name: "with half a checksum", text: text, sums: sums + "b.io/x v1"},
	}
	original := modCopy{text: []byte(text), sums: []byte(sums)}
	for _, test := range tests {
		current := modCopy{text: []byte(test.text), sums: []byte(test.sums)}
		if got := current.derivesFrom(original); got != test.valid {
			t.Errorf("%s: got %t, want %t", test.name, got, test.valid)
		}
	}
}

func TestParseModulesTxt(t *testing.T) {
	got := parseModulesTxt(`## workspace
# a.io/new v1.2.0
## explicit; go 1.22.0
a.io/new/pkg
# a.io/old v0.1.0 => ./old
## explicit
a.io/old
# a.io/old => ./old
`)
	want := []vendoredModule{
		{path: "a.io/new", version: "v1.2.0", goVersion: "1.22.0"},
		{path: "a.io/old", version: "v0.1.0"},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
