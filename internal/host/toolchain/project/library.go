package project

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
)

// planLibraries adds to a plan the hooks of each library that the project uses.
func (p *Project) planLibraries(ctx context.Context, changes *plan, say func(string)) error {
	for _, library := range fork.Libraries {
		if err := p.planLibrary(ctx, library, changes, say); err != nil {
			return err
		}
	}
	return nil
}

// planLibrary adds a library's hooks to a plan, if the project uses it. Its version and its requirements stay
// as they are. A game must build with or without the hooks, so if they do not fit, say is told and the plan
// is left alone.
func (p *Project) planLibrary(ctx context.Context, library fork.Library, changes *plan, say func(string)) error {
	dependency := p.dependency(library.Module)
	if !dependency.Required() || p.mainModule(library.Module) != nil {
		return nil
	}
	dir, patches, err := p.librarySource(ctx, library.Module, dependency)
	if err != nil || !hasPackage(os.DirFS(dir), ".") {
		// The game may not import it. If it does, the go command will say what is wrong.
		return nil //nolint:nilerr // As the comment says.
	}
	hooked, err := library.Changes(patches, os.DirFS(dir))
	if err != nil {
		say(fmt.Sprintf(library.Loss, dependency.Version) + ": " + err.Error())
		return nil
	}
	if p.Vendor != "" || dependency.Dir != "" {
		return overlayFiles(ctx, changes, dir, hooked)
	}

	// The go command refuses an overlay on the module cache, so it is given a copy.
	key := maps.Clone(hooked)
	key["source"] = []byte(dir)
	copied, err := cache.Folder(ctx, cache.Library, key.Hash(), func(to string) error {
		return fork.Copy(to, os.DirFS(dir), hooked)
	})
	if err != nil {
		return err
	}
	changes.redirects = append(changes.redirects, Redirect{Path: library.Module, Dir: copied})
	return nil
}

// librarySource returns the folder that the project gets a module from, and the patches that go with its agent.
func (p *Project) librarySource(ctx context.Context, path string, d Dependency) (dir string, patches fs.FS, err error) {
	patches, err = p.buildPatches(ctx)
	if err != nil {
		return "", nil, err
	}
	if p.Vendor != "" {
		return filepath.Join(p.Vendor, filepath.FromSlash(path)), patches, nil
	}
	dir, err = p.sourceDir(ctx, path, d)
	return dir, patches, err
}

// overlayFiles makes a plan's build read files as if they were in dir.
func overlayFiles(ctx context.Context, changes *plan, dir string, files fork.Files) error {
	cached, err := cacheFiles(ctx, cache.Library, files)
	if err != nil {
		return err
	}
	if changes.overlay == nil {
		changes.overlay = gocmd.Overlay{}
	}
	for name := range files {
		changes.overlay[filepath.Join(dir, name)] = filepath.Join(cached, name)
	}
	return nil
}
