package build

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/rpc"
)

const coverTemplate = `{{if not .Standard}}{{.ImportPath}}{{with .Module}} {{.Path}} {{.Main}}{{end}}{{"\n"}}{{end}}`

// coverFlags returns the flags that count the game's own code: that of its module
// and its workspace, or for one of the engine's examples what is under it. The
// counters are atomic, as only those can be read while the game runs.
func coverFlags(ctx context.Context, g gocmd.Go, args []string) ([]string, error) {
	out, err := g.Run(ctx, slices.Concat([]string{"list", "-deps", "-f", coverTemplate}, args)...)
	if err != nil {
		return nil, err
	}
	type pkg struct{ path, module, isMain string }
	var all []pkg
	for line := range strings.Lines(string(out)) {
		fields := append(strings.Fields(line), "", "", "")
		all = append(all, pkg{fields[0], fields[1], fields[2]})
	}
	var own []string
	for _, p := range all {
		game := all[len(all)-1] // A package comes after all that it imports.
		ours := p.module == protocol.EngineModule || p.module == protocol.Module
		if strings.HasPrefix(p.path+"/", game.path+"/") || !ours && (p.module == game.module || p.isMain == "true") {
			own = append(own, p.path)
		}
	}
	return []string{"-cover", "-covermode=atomic", "-coverpkg=" + strings.Join(own, ",")}, nil
}

// Coverage is how much of some programs has run.
type Coverage struct {
	// Profile is in the format of "go test -coverprofile".
	Profile             []byte
	Blocks              int
	Statements, Covered int
}

// Coverage reads the counters that runs have left in dir. p is any of their programs.
func (p Program) Coverage(ctx context.Context, dir string) (c Coverage, err error) {
	file := filepath.Join(dir, "profile")
	if _, err = p.goCommand.Run(ctx, "tool", "covdata", "textfmt", "-i="+dir, "-o="+file); err == nil {
		c.Profile, err = os.ReadFile(file)
	}
	if err != nil {
		return c, rpc.Errorf(rpc.KindIO, "cannot read the coverage counters: %v", err)
	}
	for line := range strings.Lines(string(c.Profile)) {
		// A block's line ends with its number of statements, and how often it ran.
		if fields := strings.Fields(line); len(fields) >= 3 {
			n, _ := strconv.Atoi(fields[len(fields)-2])
			if c.Blocks, c.Statements = c.Blocks+1, c.Statements+n; fields[len(fields)-1] != "0" {
				c.Covered += n
			}
		}
	}
	return c, nil
}
