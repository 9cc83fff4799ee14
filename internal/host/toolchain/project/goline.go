package project

import (
	"go/version"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"

	"github.com/ebipilot/ebipilot/internal/protocol"
)

// publishedGoLine is the go line of ebipilot's own go.mod.
const publishedGoLine = "1.26.0"

// GoLineHeldByAgent returns the go line of the module at Root, and whether requiring ebipilot
// may be what put it there. A module that has chosen its GODEBUG defaults has seen to that.
func (p *Project) GoLineHeldByAgent() (line string, held bool) {
	index := slices.IndexFunc(p.modules, func(m *mainModule) bool { return m.dir == p.Root })
	if index < 0 {
		return "", false
	}
	file := p.modules[index].file
	requires := slices.ContainsFunc(file.Require, func(r *modfile.Require) bool { return r.Mod.Path == protocol.Module })
	setsDefaults := slices.ContainsFunc(file.Godebug, func(g *modfile.Godebug) bool { return g.Key == "default" })
	if file.Go == nil || !requires || setsDefaults || p.hasAgentOnly() {
		return "", false
	}
	return file.Go.Version, version.Compare("go"+file.Go.Version, "go"+publishedGoLine) == 0
}

// hasAgentOnly reports whether ebipilot is replaced by a copy of its in-game packages, whose go line is low.
func (p *Project) hasAgentOnly() bool {
	if p.Agent.Dir == "" {
		return false
	}
	_, err := os.Stat(filepath.Join(p.Agent.Dir, "testkit"))
	return err != nil
}
