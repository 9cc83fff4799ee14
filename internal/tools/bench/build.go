package main

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/protocol"
)

// peersDir is the module in which programs are built with the stock engine.
const peersDir = "internal/tools/bench/peers"

func examplePath(example string) string {
	return protocol.EngineModule + "/examples/" + example
}

// buildPatched builds a target as ebipilot does.
func (b *bench) buildPatched(target string) (build.Program, error) {
	return build.Resolve(b.ctx, target, build.Options{})
}

// buildExample builds one of the examples of an engine release as ebipilot does.
func (b *bench) buildExample(example, release string) (build.Program, error) {
	return b.buildPatched(examplePath(example) + "@" + release)
}

// buildStock builds a package with the stock engine, unless it has done so before, and returns the executable.
func (b *bench) buildStock(pkg string, flags ...string) (string, error) {
	executable := filepath.Join(b.dir, "stock-"+filepath.Base(pkg))
	if _, err := os.Stat(executable); err == nil {
		return executable, nil
	}
	args := slices.Concat([]string{"build", "-o", executable}, flags, []string{pkg})
	_, err := gocmd.Go{Dir: peersDir}.Run(b.ctx, args...)
	return executable, err
}
