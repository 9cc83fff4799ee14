package gotest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/project"
	"github.com/ebipilot/ebipilot/internal/protocol"
)

// firstWithoutDisplay is the first engine that can be imported where there is no display.
const firstWithoutDisplay = "v2.10"

// advise says what keeps "go test" from running a test in a folder. It changes nothing.
func advise(ctx context.Context, dir string) []string {
	p, err := project.Inspect(ctx, dir)
	if errors.Is(err, project.ErrNoModule) {
		return []string{"the test is in no Go module; save it in the game's"}
	}
	if err != nil {
		return []string{"the test's module cannot be read: " + err.Error()}
	}
	var advice []string
	if commands := missingCommands(ctx, p); commands != "" {
		advice = append(advice, commands)
	}
	isStock := p.Engine.Dir == ""
	if isStock && semver.Compare(semver.MajorMinor(p.Engine.Version), firstWithoutDisplay) < 0 && importsEngine(ctx, p) {
		advice = append(advice, "the test's package imports the engine, which panics where there is no display; "+
			`there, run "ebipilot exec -- go test", or save the test in a folder of its own`)
	}
	return advice
}

// missingCommands says how to give a project the testkit, or returns "" if it has that.
func missingCommands(ctx context.Context, p *project.Project) string {
	const testkit = protocol.Module + "/testkit"
	vendor := ""
	if p.Vendor != "" {
		vendor = ` and "go mod vendor"`
	}
	if !p.Agent.Required() {
		return fmt.Sprintf(`the module does not require ebipilot yet; run "go get %s@main"%s, `+
			"which raises an older go line to 1.26", testkit, vendor)
	}
	if _, err := list(ctx, p, "-deps", testkit); err != nil {
		return `the module lacks what the testkit needs; run "go mod tidy"` + vendor
	}
	return ""
}

// importsEngine reports whether the tests in the project's folder have the engine linked in.
func importsEngine(ctx context.Context, p *project.Project) bool {
	packages, _ := list(ctx, p, "-e", "-deps", "-test", ".")
	return slices.Contains(packages, protocol.EngineModule)
}

// list runs "go list" so that it cannot change go.mod, whatever GOFLAGS says.
func list(ctx context.Context, p *project.Project, args ...string) ([]string, error) {
	mode := "-mod=readonly"
	if p.Vendor != "" {
		mode = "-mod=vendor"
	}
	out, err := p.Go.Run(ctx, append([]string{"list", mode}, args...)...)
	return strings.Fields(string(out)), err
}
