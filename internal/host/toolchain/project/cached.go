package project

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/semver"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
)

// cachedFork returns the fork's folder, and calls fit only if it has to make
// it. localDir is the engine's folder if that is one that can be edited.
func (p *Project) cachedFork(ctx context.Context, patches fs.FS, localDir string, say func(string), fit func() (fs.FS, fork.Files, error)) (string, error) {
	// The key covers all that the fork is made from, without reading the engine.
	inputs := fork.Files{"engine": []byte(p.DescribeEngine() + localDir)}
	sets, err := fork.Sets(patches)
	if err != nil {
		return "", err
	}
	for _, set := range sets {
		if p.hasOwnEngine() || strings.HasPrefix(p.Engine.Version, set.Minor+".") {
			inputs[set.Minor] = append([]byte(set.Added.Hash()), set.Hooks...)
		}
	}
	if localDir != "" {
		if inputs["files"], err = stamp(localDir); err != nil {
			return "", fmt.Errorf("cannot read the engine in %s: %w", localDir, err)
		}
	}
	return cache.Folder(ctx, cache.Engine, p.Engine.Version+"-"+inputs.Hash(), func(dir string) error {
		engine, changes, err := fit()
		if err != nil {
			return err
		}
		say("patching a copy of Ebitengine " + p.DescribeEngine())
		return fork.Copy(dir, engine, changes)
	})
}

// stamp lists an engine's files with their sizes and times.
func stamp(dir string) (list []byte, err error) {
	err = fork.Walk(os.DirFS(dir), func(name string, d fs.DirEntry) error {
		info, err := d.Info()
		if err == nil {
			list = fmt.Appendln(list, name, info.Size(), info.ModTime().UnixNano())
		}
		return err
	})
	return list, err
}

func cachedAgent(ctx context.Context) (string, error) {
	files, err := fork.Agent()
	if err != nil {
		return "", err
	}
	return cacheFiles(ctx, cache.Agent, files)
}

func cacheFiles(ctx context.Context, kind cache.Kind, files fork.Files) (string, error) {
	return cache.Folder(ctx, kind, files.Hash(), files.Write)
}

// cacheCopy is cacheFiles for a go.mod or a go.work with its checksums, both of which the go command may add to.
func cacheCopy(ctx context.Context, files fork.Files, name, sumsName string) (string, error) {
	return cache.Editable(ctx, cache.Mod, files.Hash(), files.Write, func(dir string) bool {
		text, errText := os.ReadFile(filepath.Join(dir, name))
		sums, errSums := os.ReadFile(filepath.Join(dir, sumsName))
		if errText != nil || errSums != nil {
			return false
		}
		// Its edits move words about and raise versions, but take away no other word.
		kept := map[string]bool{}
		for _, word := range strings.Fields(string(text) + " " + string(sums)) {
			kept[word] = true
		}
		_, err := modfile.ParseLax(name, text, nil)
		return err == nil && (len(sums) == 0 || bytes.HasSuffix(sums, []byte("\n")) || bytes.Equal(sums, files[sumsName])) &&
			!slices.ContainsFunc(strings.Fields(string(files[name])+" "+string(files[sumsName])), func(word string) bool {
				return !kept[word] && len(word) > 2 && word != "indirect" && !semver.IsValid("v"+strings.TrimPrefix(word, "v"))
			})
	})
}
