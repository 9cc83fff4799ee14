package vet

import (
	"cmp"
	"context"
	gobuild "go/build"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/ebipilot/ebipilot/internal/host/progress"
	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/rpc"
)

// maxErrorsShown is how many of the compiler's errors a failure lists.
const maxErrorsShown = 10

// Run checks each game among some packages, with all that it imports from its module. The patterns name
// those as they do for the go command. Without any it takes the game's target, or else "./...". Of the other
// options, and those of the config file, it uses the module, the tags and SeedCrypto. Findings are no error.
func Run(ctx context.Context, game session.Options, patterns ...string) (*Report, error) {
	ctx, end := progress.Begin(ctx, progress.Text("reading the game's source"))
	defer end()
	if len(patterns) == 0 {
		patterns = []string{cmp.Or(game.Target, "./...")}
	}
	// With a target, the config file's own cannot move the check to another folder.
	game.Target = patterns[0]
	game, err := game.WithConfig()
	if err != nil {
		return nil, err
	}
	roots, err := load(ctx, game, patterns)
	if err != nil {
		return nil, err
	}
	graph, err := checker.Analyze([]*analysis.Analyzer{Analyzer}, roots, nil)
	if err != nil {
		return nil, rpc.AsError(err, rpc.KindBuild)
	}
	all := &Report{Findings: []Finding{}}
	for _, action := range graph.Roots {
		if action.Err != nil {
			return nil, rpc.AsError(action.Err, rpc.KindBuild)
		}
		if report := action.Result.(*Report); report != nil {
			all.Games = append(all.Games, report.Games...)
			all.add(report.Findings...)
		}
	}
	if len(all.Games) == 0 {
		return nil, rpc.Errorf(rpc.KindUsage,
			"there is no game in %s; name a main package whose module calls ebiten.RunGame", strings.Join(patterns, " "))
	}
	if game.SeedCrypto {
		all.Findings = slices.DeleteFunc(all.Findings, func(f Finding) bool { return f.Check == CheckCryptoSeed })
	}
	for i := range all.Findings {
		all.Findings[i].File = relative(game.Module, all.Findings[i].File)
	}
	return all, nil
}

// load reads packages and all that they import from source, which is quicker than compiling the engine.
func load(ctx context.Context, game session.Options, patterns []string) ([]*packages.Package, error) {
	config := &packages.Config{
		Context: ctx,
		Dir:     build.ModuleOf(strings.TrimSuffix(patterns[0], "/..."), game.Module),
		Mode:    packages.LoadAllSyntax | packages.NeedModule,
		// Another driver would not know of modules.
		Env: append(os.Environ(), "GOPACKAGESDRIVER=off"),
	}
	if len(game.Tags) > 0 {
		config.BuildFlags = []string{"-tags=" + strings.Join(game.Tags, ",")}
	}
	roots, err := packages.Load(config, absolute(game.Module, patterns)...)
	if ctx.Err() != nil {
		return nil, rpc.Errorf(rpc.KindInterrupted, "interrupted while reading the source")
	}
	if err != nil {
		return nil, rpc.Errorf(rpc.KindBuild, "the packages cannot be listed: %s", strings.TrimSpace(err.Error()))
	}
	if faults := faultsIn(roots); len(faults) > 0 {
		return nil, rpc.Errorf(rpc.KindBuild, "nothing was checked, as the packages do not compile:\n%s",
			strings.Join(faults[:min(len(faults), maxErrorsShown)], "\n"))
	}
	return roots, nil
}

// absolute spells out the patterns that are relative to a folder, as the first may be in another module than that.
func absolute(dir string, patterns []string) []string {
	patterns = slices.Clone(patterns)
	for i, pattern := range patterns {
		isFile := strings.HasSuffix(pattern, ".go") && !filepath.IsAbs(pattern)
		if !isFile && !gobuild.IsLocalImport(filepath.ToSlash(pattern)) {
			continue
		}
		if path, err := filepath.Abs(filepath.Join(dir, pattern)); err == nil {
			patterns[i] = path
		}
	}
	return patterns
}

// faultsIn returns the errors of the packages that were named, and of those that they import from their module.
func faultsIn(roots []*packages.Package) []string {
	var faults []string
	for p := range packages.Postorder(roots) {
		isMissing := len(p.GoFiles) == 0
		if !isMissing && !slices.Contains(roots, p) && (p.Module == nil || !p.Module.Main) {
			continue
		}
		for _, fault := range p.Errors {
			faults = append(faults, strings.TrimPrefix(fault.Error(), "-: "))
		}
	}
	return faults
}

// relative returns a file's path from a folder, if it is within that.
func relative(dir, file string) string {
	base, err := filepath.Abs(dir)
	if err != nil {
		return file
	}
	if path, err := filepath.Rel(base, file); err == nil && filepath.IsLocal(path) {
		return path
	}
	return file
}
