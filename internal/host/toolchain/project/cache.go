package project

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
)

// forkSource is what a fork is made from.
type forkSource struct {
	patches fs.FS
	// localDir is the engine's folder if the user can edit it, and "" for an engine in the module cache.
	localDir string
	// fit returns the engine with the changes that patch it. It is slow, so it is called only to make the fork.
	fit func() (engine fs.FS, changes fork.Files, err error)
}

// cacheFork returns the fork's folder in the cache, and makes it if it is not there.
func (p *Project) cacheFork(ctx context.Context, source forkSource, say func(string)) (string, error) {
	key, err := p.forkKey(source)
	if err != nil {
		return "", err
	}
	return cache.Folder(ctx, cache.Engine, key, func(dir string) error {
		engine, changes, err := source.fit()
		if err != nil {
			return err
		}
		say("patching a copy of Ebitengine " + p.DescribeEngine())
		return fork.Copy(dir, engine, changes)
	})
}

// forkKey returns a key that covers all that the fork is made from, without reading the engine's files.
// It starts with the version, which [protocol.EngineVersion] finds in a built game.
func (p *Project) forkKey(source forkSource) (string, error) {
	inputs := fork.Files{"engine": []byte(p.DescribeEngine() + source.localDir)}
	sets, err := fork.Sets(source.patches)
	if err != nil {
		return "", err
	}
	for _, set := range sets {
		// Any of the sets may be the one that fits a replaced engine.
		if p.Engine.replaced() || strings.HasPrefix(p.Engine.Version, set.Minor+".") {
			inputs[set.Minor] = append([]byte(set.Added.Hash()), set.Hooks...)
		}
	}
	trial, err := fork.TrialFor(source.patches, p.engineVersion())
	if err != nil {
		return "", err
	}
	if trial != nil {
		inputs["trial"] = fmt.Append(nil, trial.Hash(), p.uncompiledParts)
	}
	if source.localDir != "" {
		listing, err := listFiles(source.localDir)
		if err != nil {
			return "", fmt.Errorf("cannot read the engine in %s: %w", source.localDir, err)
		}
		inputs["files"] = listing
	}
	return p.Engine.Version + "-" + inputs.Hash(), nil
}

// listFiles lists the files of the engine in dir, with their sizes and times.
func listFiles(dir string) ([]byte, error) {
	var listing []byte
	err := fork.Walk(os.DirFS(dir), func(name string, file fs.DirEntry) error {
		info, err := file.Info()
		if err != nil {
			return err
		}
		listing = fmt.Appendln(listing, name, info.Size(), info.ModTime().UnixNano())
		return nil
	})
	return listing, err
}

// cacheAgent puts the embedded agent in the cache as a module, and returns its folder.
func cacheAgent(ctx context.Context) (string, error) {
	files, err := fork.Agent()
	if err != nil {
		return "", err
	}
	return cacheFiles(ctx, cache.Agent, files)
}

// cacheFiles puts files in the cache under their hash, and returns their folder.
func cacheFiles(ctx context.Context, kind cache.Kind, files fork.Files) (string, error) {
	return cache.Folder(ctx, kind, files.Hash(), files.Write)
}
