package build

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/doctor"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/overlay"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/project"
	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/bridge"
	"github.com/ebipilot/ebipilot/rpc"
)

// slowBuild is how long a build may take before the user is told of it.
const slowBuild = 2 * time.Second

// buildPackage builds a target that is a package, in the cache.
func buildPackage(ctx context.Context, t target, opts Options) (Program, error) {
	if slices.Contains(opts.Tags, releaseTag) {
		return Program{}, errReleaseTag
	}
	done, err := cache.Use(ctx)
	if err != nil {
		return Program{}, err
	}
	defer done()
	b, err := newBuilder(ctx, t, opts)
	if err != nil {
		return Program{}, err
	}
	if err := b.project.Admit(ctx, b.arrangement, opts.SelfTest, opts.Say); err != nil {
		return Program{}, err
	}
	program, err := b.program(ctx)
	if err != nil {
		return Program{}, err
	}
	if warning := b.project.Warning(b.arrangement); warning != "" {
		opts.Say(warning)
	}
	if t.version != "" {
		// The module that a published package is built in is ebipilot's, not the user's.
		program.Root = t.dir
	}
	return program, nil
}

// program builds the package in the cache.
func (b *builder) program(ctx context.Context) (Program, error) {
	slowNotice := b.slowNotice()
	notice := time.AfterFunc(slowBuild, func() { b.opts.Say(slowNotice) })
	defer notice.Stop()
	executable, err := cache.Program(ctx, b.cacheKey(), b.fileName(), func(output, tempDir string) error {
		if err := b.buildWhatCompiles(ctx, output, tempDir); err != nil {
			return b.buildError(err)
		}
		return b.checkOutput(output)
	})
	if err != nil {
		return Program{}, err
	}
	program := Program{
		Executable: executable,
		Root:       b.project.Root,
		Built:      true,
		goCommand:  b.goCommand,
		goArgs:     b.goArgs,
	}
	program.LibraryMode = b.libraryMode
	if b.opts.Browser {
		program.Loader, err = loaderIn(b.project.Toolchain.GOROOT)
	}
	return program, err
}

// checkOutput makes sure that what has been built is a game that can be controlled.
func (b *builder) checkOutput(output string) error {
	if b.opts.Browser {
		return checkBuiltForBrowser(output, b.target.name)
	}
	if err := checkBuilt(output, b.target.name); err != nil || !b.libraryMode {
		return err
	}
	return checkLinksLibrary(output, b.target.name, b.project.Engine.Version)
}

// builder builds one package.
type builder struct {
	target      target
	opts        Options
	project     *project.Project
	arrangement project.Arrangement
	// libraryMode is set for a plain build, with no fork and no overlay.
	libraryMode bool
	// foreign is what [project.Project.Arrange] was given.
	foreign string

	// files, if set, are the Go files to build. The target then only names the program.
	files []string

	// goCommand and goArgs are those of the last call of goBuild, for the Program.
	goCommand gocmd.Go
	goArgs    []string
}

// newBuilder finds the project that a package is built in, and arranges for it to use the fork.
func newBuilder(ctx context.Context, t target, opts Options) (*builder, error) {
	if t.version != "" {
		dir, err := t.fetch(ctx, opts.Say)
		if err != nil {
			return nil, err
		}
		t.dir = dir
	}
	goCommand := gocmd.Go{Dir: t.dir}
	if opts.Browser {
		goCommand.Env = browserEnv
	}
	p, err := project.InspectWith(ctx, goCommand)
	if errors.Is(err, project.ErrNoModule) && t.byImportPath() {
		return nil, fmt.Errorf("%s is not a file or a folder, and %w to look it up in; "+
			"for a published package add its version, as in %[1]s@v1.2.3", t.pkg, err)
	}
	if err != nil {
		return nil, err
	}
	p, err = p.WithEngine(opts.Engine)
	if err != nil {
		return nil, err
	}
	if p.InLibraryMode(ctx) {
		if opts.Browser {
			return nil, rpc.Errorf(rpc.KindRefused, "%s", protocol.NeedsPatch("the option browser"))
		}
		return &builder{target: t, opts: opts, project: p, libraryMode: true}, nil
	}
	foreign := ""
	if t.byImportPath() && !p.Owns(t.pkg) {
		foreign = t.pkg
	}
	arrangement, err := p.Arrange(ctx, foreign, opts.Say)
	if err != nil {
		return nil, err
	}
	return &builder{target: t, opts: opts, project: p, arrangement: arrangement, foreign: foreign}, nil
}

// slowNotice says why a build is slow.
func (b *builder) slowNotice() string {
	notice := fmt.Sprintf("building %s; a first build can take a minute", b.target.name)
	if b.hasDefaultProfile() && !b.project.HasGoflag("pgo") {
		// ebipilot does not turn it off, because what is inlined can change how floats are rounded.
		notice += ", and with its default.pgo shares nothing with other builds; GOFLAGS=-pgo=off is quicker"
	}
	return notice
}

// hasDefaultProfile reports whether the package has the profile by which the go command optimises a program unasked.
func (b *builder) hasDefaultProfile() bool {
	if b.target.byImportPath() {
		return false
	}
	_, err := os.Stat(filepath.Join(b.target.dir, "default.pgo"))
	return err == nil
}

// optionFlags returns the go command's flags for the options Tags, Race and Browser.
func (b *builder) optionFlags() []string {
	var flags []string
	tags := b.opts.Tags
	if b.opts.Browser && len(tags) == 0 {
		// The flag takes the place of that in GOFLAGS, which the user has not asked for.
		tags = b.project.GoflagTags()
	}
	if b.opts.Browser {
		tags = append(slices.Clip(tags), bridge.BuildTag)
	}
	if len(tags) > 0 {
		flags = append(flags, "-tags="+strings.Join(tags, ","))
	}
	if b.opts.Race {
		flags = append(flags, "-race")
	}
	return flags
}

// cacheKey is the same for every build of one package with the same options, whatever
// its source is by then. That lets the go command find the last build up to date.
func (b *builder) cacheKey() string {
	identity := fmt.Append(nil, b.project.Platform, b.target.dir, b.target.pkg, b.optionFlags(), b.opts.Cover)
	identity = append(identity, b.opts.Engine...)
	return fork.Files{"build": identity}.Hash()
}

func (b *builder) fileName() string {
	name := b.target.programName()
	if strings.HasPrefix(b.project.Platform, "windows_") {
		name += ".exe"
	}
	if b.opts.Browser {
		name += ".wasm"
	}
	return name
}

// buildWhatCompiles is build, tried again without the optional parts of the patches that do not compile.
func (b *builder) buildWhatCompiles(ctx context.Context, output, tempDir string) error {
	for {
		err := b.build(ctx, output, tempDir)
		if err == nil {
			return nil
		}
		reduced := b.project.WithoutUncompiledParts(b.arrangement, err.Error())
		if reduced == nil {
			return err
		}
		b.project = reduced
		b.arrangement, err = reduced.Arrange(ctx, b.foreign, b.opts.Say)
		if err != nil {
			return err
		}
	}
}

// build builds the package with the overlay on the standard library, or without it if it does not fit this Go.
func (b *builder) build(ctx context.Context, output, tempDir string) error {
	dir, pkg := b.target.invocation(b.project.Root)
	job := buildJob{
		goCommand: gocmd.Go{Dir: dir, Env: slices.Concat(b.project.Go.Env, b.arrangement.Env)},
		sources:   []string{pkg},
		output:    output,
		tempDir:   tempDir,
	}
	if b.files != nil {
		job.sources = b.files
	}
	if b.libraryMode {
		return b.goBuild(ctx, job)
	}
	err := b.goBuildWithOverlay(ctx, job)
	var unfit *overlay.UnfitError
	if errors.As(err, &unfit) {
		b.opts.Say(unfit.Error() + ", so math/rand, map order and time will not repeat")
		return b.goBuild(ctx, job)
	}
	return err
}

// buildJob is one run of go build.
type buildJob struct {
	goCommand gocmd.Go
	// sources names the package, or its files, from the folder of goCommand.
	sources []string
	// stdOverlay is the overlay on the standard library, or nil.
	stdOverlay gocmd.Overlay
	output     string
	tempDir    string
}

// goBuildWithOverlay returns an *overlay.UnfitError if the overlay is why the build fails.
func (b *builder) goBuildWithOverlay(ctx context.Context, job buildJob) error {
	patch, err := overlay.For(ctx, job.goCommand, b.project.Toolchain)
	if err != nil {
		return err
	}
	job.goCommand = patch.Go
	job.stdOverlay = patch.Overlay
	err = b.goBuild(ctx, job)
	if err != nil && overlay.Blames(err.Error()) {
		return &overlay.UnfitError{Version: b.project.Toolchain.GOVERSION, Cause: "they do not compile"}
	}
	return err
}

func (b *builder) goBuild(ctx context.Context, job buildJob) error {
	projectFlags, err := b.project.Flags(ctx, b.arrangement, job.stdOverlay)
	if err != nil {
		return err
	}
	b.goCommand = job.goCommand
	b.goArgs = slices.Concat(b.optionFlags(), projectFlags, job.sources)

	args := []string{"build", "-o", job.output}
	if b.opts.Cover {
		flags, err := coverFlags(ctx, b.goCommand, b.goArgs)
		if err != nil {
			return err
		}
		args = append(args, flags...)
	}
	args = append(args, b.goArgs...)

	g := job.goCommand
	tempEnv := []string{"TMPDIR=" + job.tempDir, "TMP=" + job.tempDir}
	g.Env = slices.Concat(g.Env, tempEnv, collectorEnv(os.Getenv))
	return cache.Compile(ctx, b.sharedPackages(job), func() error {
		_, err := g.Run(ctx, args...)
		return err
	})
}

// sharedPackages returns a key for each set of packages that other games' builds need too:
// the standard library, and then the engine with the agent.
func (b *builder) sharedPackages(job buildJob) []string {
	p := b.project
	std := fmt.Appendln(job.stdOverlay.JSON(), p.Toolchain.GOVERSION, p.Platform, b.opts.Race)
	engine := fmt.Appendln(nil, p.DescribeEngine(), b.arrangement.Redirects, b.opts.Tags)
	return []string{
		fork.Files{"std": std}.Hash(),
		fork.Files{"std": std, "engine": engine}.Hash(),
	}
}

// buildError words a failed build, with advice if the machine lacks something that the engine needs.
func (b *builder) buildError(cause error) error {
	advice := doctor.BuildAdvice(cause.Error())
	if advice == "" && !b.opts.Browser && isOnlyForBrowsers(cause.Error()) {
		advice = "If this game is written only for browsers, give --browser."
	}
	if advice != "" {
		return fmt.Errorf("cannot build %s:\n%w\n\n%s", b.target.name, cause, advice)
	}
	return fmt.Errorf("cannot build %s:\n%w", b.target.name, cause)
}
