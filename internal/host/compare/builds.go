package compare

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/revision"
	"github.com/ebipilot/ebipilot/internal/protocol/launch"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// gameFor returns the head's options for a script.
func (j *job) gameFor(steps *script.Script) session.Options {
	options := j.Game
	if steps.Launch != nil {
		options.Target = ""
	}
	options = options.ForScript(steps)
	if !options.NamesGame() {
		options.Target = "."
	}
	// A game that seeds from crypto/rand would otherwise differ from itself.
	options.SeedCrypto = !options.NoSeed
	return options
}

// build builds both sides for a script. Both count their coverage, so that the compiler treats them alike.
func (j *job) build(ctx context.Context, steps *script.Script) (builds [2]session.Built, err error) {
	options := j.gameFor(steps)
	if options.CoverDir, err = j.coverDir(head); err != nil {
		return builds, err
	}
	if builds[head], err = session.Build(ctx, options); err != nil {
		return builds, err
	}
	if program := builds[head].Program; !program.Built || program.LibraryMode {
		return builds, fmt.Errorf("cannot compare %s: it must be a Go package, and not in library mode", program.Target)
	}
	// What Draw does is a part of what is compared.
	builds[head].SkipDraw = false
	if j.Base != "" && j.tree == nil {
		if err := j.checkOutBase(ctx, builds[head].Program.Root); err != nil {
			return builds, err
		}
	}
	builds[base], err = j.buildLike(ctx, builds[head], j.tree, j.BaseEngine)
	if err != nil {
		failure := *rpc.AsError(err, rpc.KindBuild)
		failure.Message = fmt.Sprintf("in the base, %s: %s", j.baseName(), failure.Message)
		return builds, &failure
	}
	return builds, nil
}

// coverDir returns the folder in which a side's games leave their counters.
func (j *job) coverDir(side int) (string, error) {
	dir := filepath.Join(j.scratch, fmt.Sprint("cover", side))
	return dir, os.MkdirAll(dir, 0o700)
}

// checkOutBase copies the base revision of the repository that holds a folder.
func (j *job) checkOutBase(ctx context.Context, dir string) (err error) {
	if j.repository, err = revision.Open(ctx, dir); err != nil {
		return err
	}
	commit, err := j.repository.Resolve(ctx, j.Base)
	if err != nil {
		return err
	}
	if j.tree, err = j.repository.CheckOut(ctx, commit); err != nil {
		return rpc.AsError(err, rpc.KindIO)
	}
	j.changes, err = j.tree.Changes(ctx)
	return err
}

// buildLike builds the head's game from a tree, unless that is nil, and on an engine, unless that is empty.
// It keeps the head's options, and so its config file.
func (j *job) buildLike(
	ctx context.Context, model session.Built, tree *revision.Tree, engine string,
) (session.Built, error) {
	options := model.Options
	source := model.Program.Source
	options.Target = source.Target
	options.Module = source.Dir
	options.Engine = cmp.Or(engine, options.Engine)
	var err error
	if options.CoverDir, err = j.coverDir(base); err != nil {
		return session.Built{}, err
	}
	if tree == nil {
		return session.Build(ctx, options)
	}

	module, isInside := tree.PathOf(source.Dir)
	if isPublished := !filepath.IsAbs(source.Target) && strings.Contains(source.Target, "@"); isPublished || !isInside {
		return session.Built{}, rpc.Errorf(rpc.KindUsage, "%s is not in %s", model.Program.Target, j.repository.Root)
	}
	options.Module = module
	inTree := func(path string) string {
		absolute, _ := filepath.Abs(path) // The head has been built, so there is a current folder.
		counterpart, _ := tree.PathOf(absolute)
		return counterpart
	}
	if filepath.IsAbs(options.Target) {
		options.Target = inTree(options.Target)
	}
	options.Dir = inTree(options.Dir)
	options.Options = launch.MoveFiles(options.Options, inTree)
	// A folder that is only in the working tree, as one of tests may be, is empty in the revision.
	if err := os.MkdirAll(options.Dir, 0o777); err != nil {
		return session.Built{}, err
	}
	// The tree would be gone before a build that went on in the background.
	options.BuildWaiter = nil
	options.Say = func(text string) { j.say(strings.ReplaceAll(text, tree.Dir, tree.Commit.Short()+":.")) }
	if tree != j.tree {
		// One path has several revisions in turn.
		options.Builds = nil
	}
	return session.Build(ctx, options)
}

// baseName names the base for people.
func (j *job) baseName() string {
	var parts []string
	switch {
	case j.tree != nil && !strings.HasPrefix(j.tree.Commit.Hash, j.Base):
		parts = append(parts, fmt.Sprintf("%s (%s)", j.Base, j.tree.Commit.Short()))
	case j.tree != nil:
		parts = append(parts, j.tree.Commit.Short())
	case j.Base != "":
		parts = append(parts, j.Base)
	}
	if j.BaseEngine != "" {
		parts = append(parts, "Ebitengine "+j.BaseEngine)
	}
	return strings.Join(parts, " on ")
}

// comparison returns how the two sides are compared.
func (j *job) comparison() session.BuildComparison {
	c := session.BuildComparison{Scope: j.Scope, Aspects: j.aspects(), EveryTick: j.EveryTick, Renamed: j.changes.Renamed}
	if j.tree != nil {
		c.Roots = [2]string{j.tree.Dir, j.repository.Root}
	}
	return c
}
