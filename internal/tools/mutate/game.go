package main

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/mod/modfile"
	"golang.org/x/tools/cover"

	"github.com/ebipilot/ebipilot/internal/host/compare"
	"github.com/ebipilot/ebipilot/internal/host/suite"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	// playTime and playSeed are those of the search that says which lines play reaches. Its seed is not
	// the one of the comparisons, so they get no help from it.
	playTime = 30 * time.Second
	playSeed = 2
)

// game is a copy of a game, in a repository of its own.
type game struct {
	// scratch holds dir, and the files that comparisons write.
	scratch, dir string
	module       string
	positions    *token.FileSet
	files        []sourceFile
}

// sourceFile is a Go file as it is committed.
type sourceFile struct {
	// path is from the game's folder, with slashes.
	path   string
	text   string
	syntax *ast.File
}

// change is an edit of a game.
type change struct {
	description string
	// function is the one that a mutation is in.
	function string
	// texts has the new text of each file that it changes or adds.
	texts map[string]string
}

func copyGame(ctx context.Context, folder string) (*game, error) {
	scratch, err := os.MkdirTemp("", "mutate")
	if err != nil {
		return nil, err
	}
	g := &game{scratch: scratch, dir: filepath.Join(scratch, filepath.Base(folder)), positions: token.NewFileSet()}
	err = errors.Join(os.CopyFS(g.dir, os.DirFS(folder)), os.RemoveAll(filepath.Join(g.dir, ".git")))
	if err == nil {
		err = errors.Join(g.git(ctx, "init"), g.git(ctx, "add", "."), g.git(ctx, "commit", "-m", "The game"), g.read())
	}
	if err != nil {
		g.remove()
		return nil, err
	}
	return g, nil
}

func (g *game) remove() { _ = os.RemoveAll(g.scratch) }

func (g *game) git(ctx context.Context, args ...string) error {
	identity := []string{"-C", g.dir, "-c", "user.name=mutate", "-c", "user.email=mutate@example.com"}
	if out, err := exec.CommandContext(ctx, "git", append(identity, args...)...).CombinedOutput(); err != nil {
		return fmt.Errorf("git %s: %w: %s", args[0], err, out)
	}
	return nil
}

func (g *game) read() error {
	goMod, err := os.ReadFile(filepath.Join(g.dir, "go.mod"))
	if err != nil {
		return err
	}
	g.module = modfile.ModulePath(goMod)
	return fs.WalkDir(os.DirFS(g.dir), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") || strings.HasPrefix(name, "_") {
			return err
		}
		text, err := os.ReadFile(filepath.Join(g.dir, name))
		if err != nil {
			return err
		}
		syntax, err := parser.ParseFile(g.positions, name, text, parser.SkipObjectResolution)
		g.files = append(g.files, sourceFile{path: name, text: string(text), syntax: syntax})
		return err
	})
}

// replaced returns a file's text with a part of it replaced.
func (g *game) replaced(file sourceFile, from, to token.Pos, text string) string {
	return file.text[:g.offset(from)] + text + file.text[g.offset(to):]
}

func (g *game) textOf(file sourceFile, node ast.Node) string {
	return file.text[g.offset(node.Pos()):g.offset(node.End())]
}

func (g *game) offset(pos token.Pos) int { return g.positions.Position(pos).Offset }

func (g *game) options() compare.Options {
	o := compare.Options{Paths: []string{g.dir}, Report: filepath.Join(g.scratch, "report")}
	o.Game.Dir = g.dir
	return o
}

// reachedBlocks has a search play the game, and returns the blocks of each file that its scripts run.
func (g *game) reachedBlocks(ctx context.Context) (map[string][]cover.ProfileBlock, error) {
	o := g.options()
	o.Explore = playTime
	o.Game.Seed = new(int64(playSeed))
	o.Keep = filepath.Join(g.scratch, "play")
	if _, err := compare.Run(ctx, o); err != nil {
		return nil, err
	}
	tests, err := suite.Selection{}.Plan([]string{o.Keep})
	if err != nil {
		return nil, err
	}
	profile := filepath.Join(g.scratch, "coverage.out")
	// A script that ends in a crash fails, and still counts.
	suite.Run(ctx, tests, suite.Options{CoverProfile: profile, Results: o.Report})
	profiles, err := cover.ParseProfiles(profile)
	blocks := map[string][]cover.ProfileBlock{}
	for _, p := range profiles {
		blocks[strings.TrimPrefix(p.FileName, g.module+"/")] = p.Blocks
	}
	return blocks, err
}

// tryEach compares changes with the committed game, until count of them have compiled. note returns the outcome.
func (g *game) tryEach(
	ctx context.Context, changes []change, count int, note func(change, compare.Result) string,
) error {
	for _, c := range changes {
		if count == 0 {
			break
		}
		for name, text := range c.texts {
			if err := os.WriteFile(filepath.Join(g.dir, name), []byte(text), 0o600); err != nil {
				return err
			}
		}
		result, err := compare.Run(ctx, g.options())
		if err == nil {
			printRow(g, c, note(c, result), result.Seconds)
			count--
		} else if rpc.AsError(err, rpc.KindIO).Kind != rpc.KindBuild {
			return err
		}
		if err := errors.Join(g.git(ctx, "checkout", "."), g.git(ctx, "clean", "--force")); err != nil {
			return err
		}
	}
	return nil
}
