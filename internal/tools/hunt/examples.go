package main

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/explore"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/protocol"
)

const (
	// engineVersion is the release whose examples are explored.
	engineVersion     = "v2.10.6"
	exampleSearchTime = 10 * time.Second
	exampleSeed       = 1
)

// readsInput matches the source of an example that takes input.
var readsInput = regexp.MustCompile(
	`inpututil\.|ebiten\.(Is(Key|MouseButton)Pressed|CursorPosition|Wheel|Append(InputChars|TouchIDs|GamepadIDs))`)

// downloads matches the source of an example that would use the network, which measuring must not do.
var downloads = regexp.MustCompile(`"net/http"|NewImageFromURL`)

func exampleTarget(name string) string {
	return protocol.EngineModule + "/examples/" + name + "@" + engineVersion
}

// measureExamples explores each of the engine's examples that takes input, and prints what it finds.
func measureExamples(ctx context.Context) error {
	sources, err := exampleSources(ctx)
	if err != nil {
		return err
	}
	printHeader("Example", "Runs", "Coverage", "Findings")
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		if !readsInput.Match(sources[name]) {
			continue
		}
		if downloads.Match(sources[name]) {
			printRow(name, "", "", "not played: it downloads a file")
			continue
		}
		o := explore.Options{Time: exampleSearchTime, ShrinkTime: briefShrinkTime}
		result, err := search(ctx, name, exampleTarget(name), exampleSeed, o)
		if ctx.Err() != nil {
			return err
		}
		// Any other error is this example's alone, such as a failed build, so it goes in the table.
		coverage := fmt.Sprintf("%d of %d", result.Covered, result.Blocks)
		printRow(name, strconv.FormatInt(result.Runs, 10), coverage, findingsCell(result.Findings, err))
	}
	return nil
}

// exampleSources returns all the Go source of each of the engine's examples, by the example's name.
func exampleSources(ctx context.Context) (map[string][]byte, error) {
	module, err := gocmd.Download(ctx, protocol.EngineModule, engineVersion)
	if err != nil {
		return nil, err
	}
	files := os.DirFS(filepath.Join(module.Dir, "examples"))
	sources := map[string][]byte{}
	err = fs.WalkDir(files, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") {
			return err
		}
		text, err := fs.ReadFile(files, path)
		if err != nil {
			return err
		}
		name, _, _ := strings.Cut(path, "/")
		sources[name] = append(sources[name], text...)
		return nil
	})
	return sources, err
}

// findingsCell lists a search's findings and its error, if any, on one line.
func findingsCell(findings []explore.Finding, searchErr error) string {
	var items []string
	for _, f := range findings {
		items = append(items, fmt.Sprintf("%s: %s (%d inputs, repeats: %t)", f.Kind, f.Headline, f.Inputs(), f.Repeats))
	}
	if searchErr != nil {
		oneLine := strings.Join(strings.Fields(searchErr.Error()), " ")
		items = append(items, fmt.Sprintf("error: %.200s", oneLine))
	}
	return strings.Join(items, "; ")
}
