package owner

import (
	"os"
	"slices"

	"github.com/ebipilot/ebipilot/internal/host/process"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
)

// firstFiles returns the files for a game's first process.
func firstFiles(spec process.Spec, record rundir.Record) (process.Files, error) {
	if spec.Sandbox || spec.Isolated || spec.Browser {
		return spec.Files.Sandboxed(), nil
	}
	start, err := process.NewLayer(record.Homes())
	return process.Files{Start: start, Backups: []string{start}}, err
}

// filesAfterReset returns the files for a run that starts from what the game has saved so far. Its
// process must be gone.
func (r request) filesAfterReset() (process.Files, error) {
	old := r.process()
	start, err := process.NewLayer(old.Record.Homes())
	if err != nil {
		return process.Files{}, err
	}
	files := r.filesFrom(start)
	if files.IsSandbox() {
		err = old.CopyView(start)
	}
	return files, err
}

// filesFrom returns the files for a run that began with a layer. A real file that the game changes
// has to be backed up for each checkpoint too, since it may be from before a reset.
func (r request) filesFrom(start string) process.Files {
	files := process.Files{Start: start}
	if r.game.log.Spec.Files.IsSandbox() {
		return files
	}
	layers := append(r.game.log.Layers(), start)
	slices.Sort(layers)
	files.Backups = slices.Compact(layers)
	return files
}

// dropLayer removes the layer that an earlier run began with, unless something still leads to it.
func (r request) dropLayer(layer string) {
	log := r.game.log
	isInUse := layer == log.Spec.Files.Start || slices.Contains(log.Layers(), layer)
	if !isInUse {
		// What is left goes with the game's other files.
		_ = os.RemoveAll(layer)
	}
}
