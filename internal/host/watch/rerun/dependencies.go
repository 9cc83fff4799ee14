package rerun

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/goldens"
	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/host/watch"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// dependencies are the files that a script's result depends on.
type dependencies struct {
	// files has the script, the config file, and the files that the steps name.
	files watch.Files
	// target is nil if the script is too faulty to name its game.
	target *watch.Target
	// lacksGame is set if the script names a game that cannot be found.
	lacksGame bool
	// diedAt is zero unless the game was gone at the end of the script's last run.
	diedAt time.Time
}

// dependenciesOf reads a script, and starts to watch what it depends on. A run reports its faults.
func (w *watcher) dependenciesOf(ctx context.Context, file string) *dependencies {
	d := &dependencies{}
	add := func(path string) { w.files.AddFile(d.files.Add(path)) }
	add(file)
	s, err := session.LoadScript(ctx, file)
	if err != nil {
		return d
	}
	for params := range s.Calls() {
		for _, path := range filesOf(s, params) {
			add(path)
		}
	}
	options := w.options.GameFor(s)
	add(options.ConfigPath())
	origin, err := options.Origin()
	if err != nil {
		d.lacksGame = true
		w.files.AddTree(build.ModuleOf("", s.Dir))
		if configured, err := options.WithConfig(); err == nil && configured.Target != "" {
			// It may be an executable that is yet to be built.
			add(gocmd.AbsPath(configured.Module, configured.Target))
		}
		return d
	}
	key := fmt.Sprintf("%#v", origin)
	if w.targets[key] == nil {
		w.targets[key] = w.files.NewTarget(ctx, origin)
	}
	d.target = w.targets[key]
	return d
}

// filesOf returns the files that a step reads.
func filesOf(s *script.Script, params rpc.Params) []string {
	var names []string
	switch p := params.(type) {
	case rpc.Golden:
		return []string{goldens.PathIn(s, p)}
	case rpc.Timeline:
		for _, event := range p.Events {
			names = append(names, filesOf(s, event.Input)...)
		}
		return names
	case rpc.Drop:
		names = p.Path
	case rpc.Mouse:
		names = []string{p.Image}
	case rpc.Touch:
		names = []string{p.Image}
	}
	var paths []string
	for _, name := range names {
		if name != "" {
			paths = append(paths, gocmd.AbsPath(s.Dir, name))
		}
	}
	return paths
}

// has reports whether a change is to one of the files, other than those of the target.
func (d *dependencies) has(c watch.Change) bool {
	if d.files.Has(c) || d.lacksGame && filepath.Ext(c.Path) == ".go" {
		return true
	}
	// A renderer's own golden is NAME@RENDERER.png.
	at := strings.LastIndex(c.Path, "@")
	return at >= 0 && filepath.Ext(c.Path) == ".png" && d.files.Has(watch.Change{Path: c.Path[:at] + ".png"})
}

func (d *dependencies) among(changes []watch.Change) []watch.Change {
	return slices.DeleteFunc(slices.Clone(changes), func(c watch.Change) bool { return !d.has(c) })
}

// noteUse takes the status of the script's game after its last step, or nil if the game was gone.
func (d *dependencies) noteUse(status *rpc.StatusResult) {
	d.diedAt = time.Time{}
	if status == nil {
		d.diedAt = time.Now()
	} else if d.target != nil {
		d.target.NoteUse(status.Used)
	}
}
