package session

import (
	"context"
	"errors"

	"github.com/ebipilot/ebipilot/internal/host/session/selftest"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/project"
)

// selfTestTimeout is how long the self-test's game has for its first frame. It is generous, because
// the first start of a new program may wait for a virus scanner, or for a driver's shader compiler.
const selfTestTimeout = 3 * DefaultTimeout

// SelfTest is [selftest.Run] with the engine of the project that covers dir, or else the newest that is
// tested. Of the options it takes only Engine, Headed, Calls and Say.
func SelfTest(ctx context.Context, dir string, o Options) ([]selftest.Step, error) {
	done, err := cache.Use(ctx)
	if err != nil {
		return nil, err
	}
	defer done()
	p, err := project.InspectOrStandIn(ctx, dir, o.Engine)
	if err != nil {
		return nil, err
	}
	if p.InLibraryMode(ctx) {
		return nil, errors.New("the self-test is of the patched engine, and this module is in library mode; " +
			"give --engine, or run it outside the module")
	}
	return o.selfTest(ctx, p)
}

// TestEngine is a [project.SelfTest], for which it takes the same options as [SelfTest].
func (o Options) TestEngine(ctx context.Context, p *project.Project) error {
	_, err := o.selfTest(ctx, p)
	return err
}

// selfTest builds the game in a project, so that it has the project's engine, dependencies and Go settings.
func (o Options) selfTest(ctx context.Context, p *project.Project) ([]selftest.Step, error) {
	var subject selftest.Subject
	if !p.HasEnginePackage(selftest.TextPackage) {
		subject.WhyNoText = "the vendor folder lacks the engine's package " + selftest.TextPackage
	}
	var program build.Program
	subject.Build = func(ctx context.Context) (string, error) {
		var err error
		program, err = build.Files(ctx, "the self-test", selftest.Source(subject.WhyNoText == ""), p, o.say)
		return "a small game, against Ebitengine " + p.DescribeEngine(), err
	}
	subject.Launch = func(ctx context.Context) (selftest.Game, error) {
		options := Options{Calls: o.Calls, Say: o.Say, Headed: o.Headed, PrivateHome: true, Timeout: selfTestTimeout}
		// That folder has no config file, whose conditions could hide the game's fields.
		options.project = program.Root
		return newBuilt(options, program).Launch(ctx)
	}
	return selftest.Run(ctx, subject)
}
