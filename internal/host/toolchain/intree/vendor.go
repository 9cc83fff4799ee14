package intree

import (
	"context"
	"fmt"
	"path/filepath"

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
	want, err := folderHash(fresh)
	if err != nil {
		return err
	}
	got, err := folderHash(m.Vendor)
	if err != nil {
		return err
	}
	if got != want {
		return fmt.Errorf(`%s differs from what "go %s vendor" writes, and patching would overwrite it; `+
			`"ebipilot launch" and "ebipilot build" work with it as it is`, m.Vendor, m.vendorCommand())
	}
	return nil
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
