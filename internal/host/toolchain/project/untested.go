package project

import (
	"context"
	"fmt"
	"io/fs"
	"slices"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/protocol"
)

// An engine is untested if it is newer than any patches, or if its minor's fit only without some optional
// parts. A game is built against such an engine only once the self-test has passed with it.

// forkChanges is engineChanges for a fork in the cache, which may be of an untested engine.
func (p *Project) forkChanges(patches, engine fs.FS, skip func(name string) bool) (fork.Files, error) {
	trial, err := fork.TrialFor(patches, p.engineVersion())
	if err != nil {
		return nil, err
	}
	whole, wholeErr := p.engineChanges(patches, engine, skip)
	isNewer := fork.IsNewer(patches, p.engineVersion())
	if trial == nil || wholeErr == nil && !isNewer {
		return whole, wholeErr
	}
	changes, err := trial.Changes(engine, skip, p.uncompiledParts)
	switch {
	case err == nil:
		return changes, nil
	case wholeErr == nil:
		// This is a game's own fork of an older engine than go.mod says.
		return whole, nil
	}
	return nil, p.misfitError(patches, err)
}

// SelfTest builds a small game in a project and plays it.
type SelfTest func(context.Context, *Project) error

// Admit returns an error if an arrangement has an untested engine with which the self-test fails.
// A pass is kept in the cache. If there is none and selfTest is nil, the engine is refused.
func (p *Project) Admit(ctx context.Context, a Arrangement, selfTest SelfTest, say func(string)) error {
	if a.Untested == nil {
		return nil
	}
	inputs := fmt.Append(nil, a.Redirects, p.Toolchain.GOVERSION, p.Platform, protocol.Release)
	_, err := cache.Folder(ctx, cache.Admitted, fork.Files{"inputs": inputs}.Hash(), func(string) error {
		subject := "Ebitengine " + p.DescribeEngine() + " is untested"
		if selfTest == nil {
			return fmt.Errorf("%s, and has not had the self-test; exit the game, and launch it again", subject)
		}
		say(subject + ", so the self-test runs first")
		if err := selfTest(ctx, p); err != nil {
			// The cause is not wrapped, as it would then be taken for the user's game's own failure.
			return fmt.Errorf("%s, and fails the self-test; upgrade ebipilot, or give --engine %s\n%s",
				subject, a.Untested.Patches, err.Error())
		}
		return nil
	})
	return err
}

// Warning says what an arrangement's engine lacks by being untested. It is empty for any other engine.
func (p *Project) Warning(a Arrangement) string {
	if a.Untested == nil {
		return ""
	}
	text := fmt.Sprintf("Ebitengine %s is untested, and has the patches for %s", p.DescribeEngine(), a.Untested.Patches)
	for _, part := range a.Untested.LeftOut {
		text += fmt.Sprintf("\n  without those for %s: %s", part.Name, part.Loss)
	}
	return text
}

// WithoutUncompiledParts returns the project without the optional parts of the patches that a build's
// output blames, or nil if that changes nothing. A part can fit an untested engine and yet not compile.
func (p *Project) WithoutUncompiledParts(a Arrangement, output string) *Project {
	if a.Untested == nil || a.trial == nil {
		return nil
	}
	changed := *p
	changed.uncompiledParts = slices.Clone(p.uncompiledParts)
	for _, name := range a.trial.Blamed(output) {
		isLeftOut := slices.ContainsFunc(a.Untested.LeftOut, func(part protocol.Part) bool { return part.Name == name })
		if !isLeftOut {
			changed.uncompiledParts = append(changed.uncompiledParts, name)
		}
	}
	if len(changed.uncompiledParts) == len(p.uncompiledParts) {
		return nil
	}
	return &changed
}

// noteUntested fills in what an arrangement says of an untested engine, if the fork in dir is of one.
func (p *Project) noteUntested(ctx context.Context, a *Arrangement, dir string) error {
	var err error
	a.Untested, err = fork.ReadUntested(dir)
	if a.Untested == nil {
		return err
	}
	patches, err := p.buildPatches(ctx)
	if err != nil {
		return err
	}
	a.trial, err = fork.TrialFor(patches, p.engineVersion())
	return err
}

// buildPatches is like Patches, and also suits a vendored project.
func (p *Project) buildPatches(ctx context.Context) (fs.FS, error) {
	if p.Vendor == "" {
		return p.Patches(ctx)
	}
	agent, err := p.readVendoredAgent()
	return agent.patches(), err
}
