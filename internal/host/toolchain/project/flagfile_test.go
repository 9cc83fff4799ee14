package project

import (
	"path/filepath"
	"testing"
)

func TestRelativeFilesInGOFLAGSHoldInThePackagesFolder(t *testing.T) {
	root := newFolder(t, map[string]string{
		"go.mod":            "module own\n",
		"cmd/game/main.go":  "package stock\n",
		"dev/other.mod":     "module other\n",
		"dev/main.txt":      "package overlaid\n",
		"dev/in-root.json":  `{"Replace": {"cmd/game/main.go": "dev/main.txt"}}`,
		"dev/in-dev.json":   `{"Replace": {"../cmd/game/main.go": "main.txt"}}`,
		"tests/any_test.go": "package tests\n",
	})
	goflagsByFolder := map[string]string{
		".":     "-modfile=dev/other.mod -overlay=dev/in-root.json",
		"dev":   "-modfile=other.mod -overlay=in-dev.json",
		"tests": "-modfile=dev/other.mod -overlay=dev/in-root.json",
	}
	for folder, goflags := range goflagsByFolder {
		t.Run(folder, func(t *testing.T) {
			t.Chdir(filepath.Join(root, folder))
			p := inspect(t, filepath.Join(root, "cmd", "game"), goflags)
			if !p.Owns("other") {
				t.Error("the -modfile of GOFLAGS was not read")
			}
			flags, err := p.Flags(t.Context(), Arrangement{}, nil)
			check(t, err)
			got := goList(t, p.Go, append(flags, "-f", "{{.ImportPath}} {{.Name}}")...)
			if want := "other/cmd/game overlaid"; got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}
