package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/protocol"
)

// minRepeatingShare is the share of a release's played examples that must end with the same pixels in every run.
const minRepeatingShare = 0.95

// mainGames are the examples that must always repeat.
var mainGames = []string{"2048", "snake", "blocks", "flappy"}

// corpusGoMod is the go.mod of the module in which a release's examples are built.
const corpusGoMod = `module corpus

go 1.26.0

require %s %s
`

// result is how playing one example went.
type result struct {
	example string
	err     error
}

// playRelease plays every example of an engine release, and saves their pictures in out.
func playRelease(ctx context.Context, release, out string) error {
	engine, err := gocmd.Download(ctx, protocol.EngineModule, release)
	if err != nil {
		return err
	}
	examples, err := listExamples(engine.Dir)
	if err != nil {
		return err
	}
	module := filepath.Join(out, ".module")
	files := fork.Files{"go.mod": fmt.Appendf(nil, corpusGoMod, protocol.EngineModule, release)}
	if err := files.Write(module); err != nil {
		return err
	}

	results := make([]result, len(examples))
	var players errgroup.Group
	players.SetLimit(runtime.NumCPU())
	for i, example := range examples {
		players.Go(func() error {
			err := playExample(ctx, module, example, out)
			results[i] = result{example: example, err: err}
			return nil // One example's failure is judged with the rest, by summarize.
		})
	}
	if err := players.Wait(); err != nil {
		return err
	}
	return summarize(release, out, results)
}

// listExamples returns the folders of an engine's examples that are programs.
func listExamples(engineDir string) ([]string, error) {
	sources, err := filepath.Glob(filepath.Join(engineDir, "examples", "*", "main.go"))
	if err != nil {
		return nil, err
	}
	var names []string
	for _, source := range sources {
		code, err := os.ReadFile(source)
		if err != nil {
			return nil, err
		}
		if strings.Contains(string(code), "\npackage main\n") {
			names = append(names, filepath.Base(filepath.Dir(source)))
		}
	}
	return names, nil
}

// failedDownload finds, in the go command's error, the module that it could not get.
var failedDownload = regexp.MustCompile(`(\S+@v\S+): (?:reading|Get) `)

// summarize prints how a release's examples went, and returns what counts as failure.
func summarize(release, out string, results []result) error {
	var failures []error
	repeated := 0
	varied := 0
	for _, r := range results {
		name := release + " " + r.example
		if r.err == nil {
			repeated++
			continue
		}
		missing := failedDownload.FindStringSubmatch(r.err.Error())
		switch {
		case errors.Is(r.err, errVaries) && !slices.Contains(mainGames, r.example):
			varied++
			fmt.Printf("%s: %v\n", name, r.err)
		case missing != nil:
			fmt.Printf("%s: not built, as %s cannot be downloaded\n", name, missing[1])
		case strings.Contains(r.err.Error(), "proxyconnect"):
			fmt.Printf("%s: not played, as it downloads a file when it starts\n", name)
		default:
			failures = append(failures, fmt.Errorf("%s: %w", name, r.err))
		}
	}

	played := repeated + varied
	fmt.Printf("%s: %d of %d examples played, %d of them the same in every run, %d failed; the pictures are in %s\n",
		release, played, len(results), repeated, len(failures), out)
	if float64(repeated) < minRepeatingShare*float64(played) {
		failures = append(failures, fmt.Errorf("%s: too few examples repeat", release))
	}
	return errors.Join(failures...)
}
