package build

import (
	"context"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/gocmd"
	"github.com/ebipilot/ebipilot/internal/ingame/version"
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
		ours := p.module == version.EngineModule || p.module == version.Module
		if strings.HasPrefix(p.path+"/", game.path+"/") || !ours && (p.module == game.module || p.isMain == "true") {
			own = append(own, p.path)
		}
	}
	return []string{"-cover", "-covermode=atomic", "-coverpkg=" + strings.Join(own, ",")}, nil
}

// Profile writes the counters that runs of programs have left in dir to a file, in the
// format of "go test -coverprofile". p is any of those programs.
func (p Program) Profile(ctx context.Context, dir, file string) error {
	_, err := p.goCommand.Run(ctx, "tool", "covdata", "textfmt", "-i="+dir, "-o="+file)
	return err
}
