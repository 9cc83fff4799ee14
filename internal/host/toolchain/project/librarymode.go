package project

import (
	"context"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/protocol"
)

// InLibraryMode reports whether the project's games are built as they are, against the stock engine.
// They are if it requires module library, and there are no patches for its engine.
func (p *Project) InLibraryMode(ctx context.Context) bool {
	if !p.Engine.Required() || !p.dependency(protocol.LibraryModule).Required() {
		return false
	}
	// Arrange reports each of these errors.
	if manifest, err := p.Patched(); manifest != nil || err != nil {
		return false
	}
	patches, err := p.Patches(ctx)
	if err != nil {
		return false
	}
	_, err = fork.For(patches, p.Engine.Version)
	return err != nil
}
