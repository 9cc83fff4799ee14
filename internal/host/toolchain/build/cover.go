package build

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/tools/cover"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/rpc"
)

// packagesTemplate makes "go list" print a line for each package outside the standard library. A line has the
// import path and, if the package is in a module, that module's path and whether it is a main module.
const packagesTemplate = "{{if not .Standard}}{{.ImportPath}}{{with .Module}} {{.Path}} {{.Main}}{{end}}\n{{end}}"

// coverFlags returns the flags with which go build counts the game's own code. goArgs names the game.
// The counters are atomic, as only those can be read while the game runs.
func coverFlags(ctx context.Context, g gocmd.Go, goArgs []string) ([]string, error) {
	args := append([]string{"list", "-deps", "-f", packagesTemplate}, goArgs...)
	out, err := g.Run(ctx, args...)
	if err != nil {
		return nil, err
	}
	counted := ownPackages(parsePackages(string(out)))
	return []string{"-cover", "-covermode=atomic", "-coverpkg=" + strings.Join(counted, ",")}, nil
}

// listedPackage is a line that packagesTemplate prints.
type listedPackage struct {
	path         string
	module       string
	inMainModule bool
}

func parsePackages(list string) []listedPackage {
	var packages []listedPackage
	for line := range strings.Lines(list) {
		path, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		module, isMain, _ := strings.Cut(rest, " ")
		packages = append(packages, listedPackage{path: path, module: module, inMainModule: isMain == "true"})
	}
	return packages
}

// ownPackages returns the import paths of a game's own code: its module and its workspace, or for one of
// the engine's examples what is under it. The game is the last of deps, as "go list -deps" prints them.
func ownPackages(deps []listedPackage) []string {
	if len(deps) == 0 {
		return nil
	}
	game := deps[len(deps)-1]
	var own []string
	for _, p := range deps {
		underGame := strings.HasPrefix(p.path+"/", game.path+"/")
		inProject := p.module == game.module || p.inMainModule
		engineOrAgent := p.module == protocol.EngineModule || p.module == protocol.Module
		if underGame || (inProject && !engineOrAgent) {
			own = append(own, p.path)
		}
	}
	return own
}

// Coverage is how much of some programs has run.
type Coverage struct {
	// Profile is in the format of "go test -coverprofile".
	Profile []byte
	// Blocks and Statements count all that the programs have.
	Blocks, Statements int
	// Covered counts the statements that have run.
	Covered int
}

// Coverage reads the counters that runs have left in dir. p is any of their programs.
func (p Program) Coverage(ctx context.Context, dir string) (Coverage, error) {
	coverage, err := readCounters(ctx, p.goCommand, dir)
	if err != nil {
		return Coverage{}, rpc.Errorf(rpc.KindIO, "cannot read the coverage counters: %v", err)
	}
	return coverage, nil
}

func readCounters(ctx context.Context, g gocmd.Go, dir string) (Coverage, error) {
	file := filepath.Join(dir, "profile")
	if _, err := g.Run(ctx, "tool", "covdata", "textfmt", "-i="+dir, "-o="+file); err != nil {
		return Coverage{}, err
	}
	profile, err := os.ReadFile(file)
	if err != nil {
		return Coverage{}, err
	}
	return summarize(profile)
}

func summarize(profile []byte) (Coverage, error) {
	files, err := cover.ParseProfilesFromReader(bytes.NewReader(profile))
	if err != nil {
		return Coverage{}, err
	}
	coverage := Coverage{Profile: profile}
	for _, file := range files {
		for _, block := range file.Blocks {
			coverage.Blocks++
			coverage.Statements += block.NumStmt
			if block.Count > 0 {
				coverage.Covered += block.NumStmt
			}
		}
	}
	return coverage, nil
}
