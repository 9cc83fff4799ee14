package main

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/explore"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/protocol"
)

var (
	readsInput = regexp.MustCompile(`inpututil\.|ebiten\.(Is(Key|MouseButton)Pressed|CursorPosition|Wheel|Append(InputChars|TouchIDs|GamepadIDs))`)
	// Exploring must not reach for the network.
	downloads = regexp.MustCompile(`"net/http"|NewImageFromURL`)
)

// examples explores each of the engine's that takes input, for ten seconds.
func (h hunt) examples() error {
	module, err := gocmd.Download(h.ctx, protocol.EngineModule, engine)
	if err != nil {
		return err
	}
	sources, files := map[string][]byte{}, os.DirFS(module.Dir+"/examples")
	if err := fs.WalkDir(files, ".", func(path string, _ fs.DirEntry, err error) error {
		if name, _, _ := strings.Cut(path, "/"); err == nil && strings.HasSuffix(path, ".go") {
			text, err := fs.ReadFile(files, path)
			sources[name] = append(sources[name], text...)
			return err
		}
		return err
	}); err != nil {
		return err
	}
	header("Example", "Runs", "Coverage", "Findings")
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		if !readsInput.Match(sources[name]) {
			continue
		}
		if downloads.Match(sources[name]) {
			row(name, "", "", "not played: it downloads a file")
			continue
		}
		r, err := h.explore(name, example(name), 1, explore.Options{Time: 10 * time.Second, ShrinkTime: briefly})
		if h.ctx.Err() != nil {
			return err
		}
		var found []string
		for _, f := range r.Findings {
			found = append(found, fmt.Sprintf("%s: %s (%d inputs, repeats: %t)", f.Kind, f.Headline, f.Inputs(), f.Repeats))
		}
		if err != nil {
			found = append(found, fmt.Sprintf("error: %.200s", strings.Join(strings.Fields(err.Error()), " ")))
		}
		row(name, fmt.Sprint(r.Runs), fmt.Sprintf("%d of %d", r.Covered, r.Blocks), strings.Join(found, "; "))
	}
	return nil
}
