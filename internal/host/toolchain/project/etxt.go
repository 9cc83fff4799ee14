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
	"github.com/ebipilot/ebipilot/internal/protocol"
)

// planEtxt adds to a plan the hooks that make etxt's text readable, if the project uses that library.
// Its version and its requirements stay as they are. A game must run whether or not its text can
// be read, so if the hooks do not fit, say is told and the plan is left alone.
func (p *Project) planEtxt(ctx context.Context, changes *plan, say func(string)) error {
	etxt := p.dependency(protocol.EtxtModule)
	if !etxt.Required() || p.mainModule(protocol.EtxtModule) != nil {
		return nil
	}
	dir, patches, err := p.etxtSource(ctx, etxt)
	if err != nil || !hasPackage(os.DirFS(dir), ".") {
		// The game may not import it. If it does, the go command will say what is wrong.
		return nil //nolint:nilerr // As the comment says.
	}
	hooked, err := fork.EtxtChanges(patches, os.DirFS(dir))
	if err != nil {
		say(fmt.Sprintf("text drawn with etxt %s cannot be read: %v", etxt.Version, err))
		return nil
	}
	if p.Vendor != "" || etxt.Dir != "" {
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
	changes.redirects = append(changes.redirects, Redirect{Path: protocol.EtxtModule, Dir: copied})
	return nil
}

// etxtSource returns the folder that the project gets etxt from, and the patches that go with its agent.
func (p *Project) etxtSource(ctx context.Context, etxt Dependency) (dir string, patches fs.FS, err error) {
	if p.Vendor != "" {
		agent, err := p.readVendoredAgent()
		return filepath.Join(p.Vendor, filepath.FromSlash(protocol.EtxtModule)), agent.patches(), err
	}
	patches, err = p.Patches(ctx)
	if err != nil {
		return "", nil, err
	}
	dir, err = p.sourceDir(ctx, protocol.EtxtModule, etxt)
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
