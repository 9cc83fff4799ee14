package main

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
)

const commandPackage = "./cmd/ebipilot"

// contents returns the files of one archive. g builds the command, whose file is called program.
func contents(ctx context.Context, g gocmd.Go, program string) (fork.Files, error) {
	scratch, remove, err := rundir.Scratch()
	if err != nil {
		return nil, err
	}
	defer remove()
	built := filepath.Join(scratch, program)
	_, err = g.Run(ctx, "build", "-trimpath", "-buildvcs=auto", "-ldflags=-s -w", "-o", built, commandPackage)
	if err != nil {
		return nil, err
	}
	docs, err := fork.Read(os.DirFS("docs"))
	if err != nil {
		return nil, err
	}
	files, err := licences(ctx, g)
	if err != nil {
		return nil, err
	}
	maps.Copy(files, docs.Under("docs"))
	for _, path := range []string{built, "README.md", "LICENSE"} {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		files[filepath.Base(path)] = data
	}
	return files, nil
}

// modulesTemplate makes "go list" print the path and the folder of each package's module, unless that is ebipilot.
// The standard library counts as the module "go".
const modulesTemplate = `{{if .Standard}}go {{context.GOROOT}}` +
	`{{else if not .Module.Main}}{{.Module.Path}} {{.Module.Dir}}{{end}}`

// licences returns the licence files of Go and of the modules that are linked into the command.
func licences(ctx context.Context, g gocmd.Go) (fork.Files, error) {
	out, err := g.Run(ctx, "list", "-deps", "-f", modulesTemplate, commandPackage)
	if err != nil {
		return nil, err
	}
	lines := slices.Sorted(strings.Lines(string(out)))
	files := fork.Files{}
	for _, line := range slices.Compact(lines) {
		module, dir, _ := strings.Cut(strings.TrimSpace(line), " ")
		for _, name := range licenceNames(dir) {
			data, err := os.ReadFile(filepath.Join(dir, name))
			if err != nil {
				return nil, err
			}
			files["licenses/"+module+"/"+name] = data
		}
	}
	return files, nil
}

func licenceNames(dir string) []string {
	var names []string
	for _, pattern := range []string{"LICENSE*", "COPYING*", "NOTICE*"} {
		found, _ := fs.Glob(os.DirFS(dir), pattern) // The patterns are well formed.
		names = append(names, found...)
	}
	return names
}
