package process

import (
	"fmt"
	"os"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/rpc"
)

// Files says how a process sees the files outside a Home of its own.
//
// A layer is a folder that stands in for some of the real files. Only the overlay's package os
// knows what is in one, and an empty folder is a layer that stands in for none.
type Files struct {
	// Start is the layer that shows the files as they were when the run began. It is empty if the
	// real ones do.
	Start string `json:",omitempty"`
	// Backups are the layers that get each real file before the game changes it, so that they
	// go on showing it as it was. With none, the game is in a sandbox, and changes no real file.
	Backups []string `json:",omitempty"`
}

// Sandboxed returns the files for a process that starts as the run did, and changes nothing real.
func (f Files) Sandboxed() Files { return Files{Start: f.Start} }

// IsSandbox reports whether the game changes no real file.
func (f Files) IsSandbox() bool { return len(f.Backups) == 0 }

// NewLayer makes an empty layer in a folder.
func NewLayer(parent string) (string, error) {
	if err := os.MkdirAll(parent, 0o700); err != nil {
		return "", err
	}
	return os.MkdirTemp(parent, "layer")
}

// CopyView fills an empty layer with what the process has changed in its sandbox. It must be gone.
func (p *Process) CopyView(layer string) error { return copyFolder(layer, p.Record.View()) }

// prepareFiles makes the layer that the process is to see, if it needs one, and returns the
// variables that tell it of its files.
func (p *Process) prepareFiles(spec Spec, replays bool) ([]string, error) {
	view := ""
	if replays || spec.Files.IsSandbox() {
		view = p.Record.View()
		if err := spec.Files.copyStart(view); err != nil {
			return nil, rpc.AsError(fmt.Errorf("cannot make the game's sandbox: %w", err), rpc.KindIO)
		}
	}
	standIn, err := spec.Home.standIn(view)
	if err != nil {
		return nil, rpc.AsError(err, rpc.KindIO)
	}
	return []string{
		handoff.EnvStandIn + "=" + standIn,
		handoff.EnvView + "=" + view,
		handoff.EnvBackups + "=" + strings.Join(spec.Files.Backups, "\n"),
		handoff.EnvExempt + "=" + spec.Home.exclusiveDir(),
	}, nil
}

func (f Files) copyStart(view string) error {
	if f.Start == "" {
		return os.Mkdir(view, 0o700)
	}
	return copyFolder(view, f.Start)
}

// ControlsFiles is false for a game that was built so that its files are always the real ones.
func (p *Process) ControlsFiles() bool { return p.determinism != nil && p.determinism.Files }

func noSandboxError(target string) *rpc.Error {
	return rpc.Errorf(rpc.KindRefused, "%s cannot have a sandbox, as it lacks this release's agent or overlay; "+
		`let ebipilot build it, after "ebipilot patch" if an older release patched it, or turn sandbox off`, target)
}
