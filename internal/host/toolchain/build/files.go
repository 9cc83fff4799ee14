package build

import (
	"context"
	"maps"
	"path/filepath"
	"slices"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/project"
)

// Files builds a game from Go files that are in no module, as if they were in a project. name is what
// messages call it. The program's Root is the files' folder in the cache. The caller must be inside cache.Use.
func Files(ctx context.Context, name string, files fork.Files, p *project.Project, say func(string)) (Program, error) {
	dir, err := cache.Folder(ctx, cache.Source, files.Hash(), files.Write)
	if err != nil {
		return Program{}, err
	}
	arrangement, err := p.Arrange(ctx, "", say)
	if err != nil {
		return Program{}, err
	}
	t := target{name: name, dir: p.Root, pkg: "self-test/game"}
	b := &builder{target: t, opts: Options{Say: say}, project: p, arrangement: arrangement}
	for _, file := range slices.Sorted(maps.Keys(files)) {
		b.files = append(b.files, filepath.Join(dir, file))
	}
	program, err := b.program(ctx)
	program.Target = name
	program.Root = dir
	return program, err
}
