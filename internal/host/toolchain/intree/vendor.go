package intree

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
)

// checkVendor refuses to go on if the vendor folder has edits of its own,
// which revendor would lose.
func (m *module) checkVendor(ctx context.Context) error {
	if m.Vendor == "" {
		return nil
	}
	scratch, remove, err := rundir.Scratch()
	if err != nil {
		return err
	}
	defer remove()
	fresh := filepath.Join(scratch, "vendor")
	if _, err := m.Go.Run(ctx, m.vendorCommand(), "vendor", "-o", fresh); err != nil {
		return fmt.Errorf("cannot check the vendor folder:\n%w", err)
	}
	edits, err := editsIn(m.Vendor, fresh)
	if err != nil || len(edits) == 0 {
		return err
	}
	return fmt.Errorf(`%s differs from what "go %s vendor" writes (%s), and patching would overwrite it; `+
		`"ebipilot launch" and "ebipilot build" work with it as it is`, m.Vendor, m.vendorCommand(), nameSome(edits))
}

// editsIn names what dir has that fresh lacks or has otherwise.
func editsIn(dir, fresh string) ([]string, error) {
	want, err := fork.ReadAll(os.DirFS(fresh))
	if err != nil {
		return nil, err
	}
	hash, err := folderHash(dir)
	if err != nil {
		return nil, err
	}
	if hash != contentsHash(want) {
		return []string{"in its Go files"}, nil
	}
	return differingFiles(dir, otherHashes(want))
}

// revendor brings the vendor folder into line with go.mod.
func (m *module) revendor(ctx context.Context) error {
	if m.Vendor == "" {
		return nil
	}
	// Once go.mod has changed, stopping here would leave a module that does not build.
	g := m.Go
	g.Detached = true
	_, err := g.Run(context.WithoutCancel(ctx), m.vendorCommand(), "vendor")
	return err
}

// vendorCommand returns the go command's subcommand that has "vendor" for this module.
func (m *module) vendorCommand() string {
	if m.Workspace() != "" {
		return "work"
	}
	return "mod"
}
