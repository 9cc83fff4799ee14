package project

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
)

func write(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func inspect(t *testing.T, dir, goflags string) *Project {
	t.Helper()
	t.Setenv("GOFLAGS", "-buildvcs=false "+goflags)
	t.Setenv("GOWORK", "off")
	t.Setenv(cache.EnvDir, t.TempDir())
	p, err := Inspect(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func list(t *testing.T, g gocmd.Go, args ...string) string {
	t.Helper()
	out, err := g.Run(t.Context(), append([]string{"list"}, args...)...)
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(out))
}

func TestVendorIsReadWhenTheGoCommandReadsIt(t *testing.T) {
	for _, goLine := range []string{"go 1.13", "go 1.14", "go 1.22"} {
		for _, goflags := range []string{"", "-mod=mod", "-mod=vendor", "--mod=vendor", "'-mod=readonly'", `-mod=mod "-mod=vendor"`, "'-ldflags=-s -mod=mod'"} {
			t.Run(goLine+" "+goflags, func(t *testing.T) {
				dir := t.TempDir()
				write(t, dir, map[string]string{
					"go.mod":                        fmt.Sprintf("module game\n%s\nrequire example.com/lib v0.0.0\nreplace example.com/lib => ./lib\n", goLine),
					"lib/go.mod":                    "module example.com/lib\n",
					"lib/lib.go":                    "package lib\n",
					"vendor/example.com/lib/lib.go": "package lib\n",
					"vendor/modules.txt":            "# example.com/lib v0.0.0 => ./lib\n## explicit\nexample.com/lib\n# example.com/lib => ./lib\n",
				})
				p := inspect(t, dir, goflags)
				from := list(t, p.Go, "-f", "{{.Dir}}", "example.com/lib")
				if (p.Vendor != "") != strings.HasSuffix(filepath.ToSlash(from), "/vendor/example.com/lib") {
					t.Errorf("Vendor is %q, but the go command reads %s", p.Vendor, from)
				}
			})
		}
	}
}

func TestPathsSurviveGOFLAGS(t *testing.T) {
	for _, name := range []string{"plain", "two words", "it's", "Ann's games", "été"} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			write(t, dir, map[string]string{"go.mod": "module own\n", name + "/theirs.mod": "module theirs\n", name + "/ours.mod": "module ours\n"})
			p := inspect(t, dir, `"-modfile=`+name+`/theirs.mod"`)
			if !p.Owns("theirs") {
				t.Error("the -modfile of GOFLAGS was not read")
			}
			env, err := p.Environ(t.Context(), Arrangement{flags: []string{"-modfile=" + filepath.Join(dir, name, "ours.mod")}})
			if err != nil {
				t.Fatal(err)
			}
			if got := list(t, gocmd.Go{Dir: dir, Env: env}, "-m"); got != "ours" {
				t.Errorf("with %q the module is %s", env, got)
			}
		})
	}
}
