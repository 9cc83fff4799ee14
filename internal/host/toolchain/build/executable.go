package build

import (
	"bytes"
	"debug/buildinfo"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/rpc"
)

// releaseTag is the build tag that leaves the agent out of a game.
const releaseTag = "release"

var errReleaseTag = rpc.Errorf(rpc.KindUsage,
	`the "release" tag leaves the agent out, so the game could not be controlled; ship with a plain go build`)

// inspectExecutable checks a target that is an executable already. One that does not
// contain the engine is taken for a wrapper, such as a script or "go run".
func inspectExecutable(t target, opts Options) (Program, error) {
	if len(opts.Tags) > 0 || opts.Race || opts.Cover {
		return Program{}, rpc.Errorf(rpc.KindUsage, "%s is already built, so tags, race and cover cannot apply to it", t.name)
	}
	program := Program{Executable: t.executable, Root: t.dir}
	info, err := buildinfo.ReadFile(t.executable)
	if err != nil || !linksEngine(info) {
		if opts.Engine != "" {
			opts.Say(t.name + " is a command, so the engine " + opts.Engine + " does not apply to the game that it starts")
		}
		program.Wrapper = true
		return program, nil
	}
	contents, err := os.ReadFile(t.executable)
	if err != nil {
		return Program{}, rpc.AsError(err, rpc.KindUsage)
	}
	// Only the agent reads this variable, so a game that lacks its name lacks the agent.
	if !bytes.Contains(contents, []byte(handoff.Env)) {
		return Program{}, rpc.Errorf(rpc.KindUsage,
			`%s was built with the stock engine or the "release" tag, so it cannot be controlled; `+
				`launch its package instead, or build it with "ebipilot build"`, t.name)
	}
	// The config file's engine applies to every game, so one that was built with it is not refused.
	if built := protocol.EngineVersion(info); opts.Engine != "" && opts.Engine != built {
		return Program{}, rpc.Errorf(rpc.KindUsage,
			"%s is already built against Ebitengine %s, not %s; launch its package instead", t.name, built, opts.Engine)
	}
	program.Stamp = stampOf(contents)
	program.LibraryMode = isInLibraryMode(info, contents)
	return program, nil
}

// checkBuilt makes sure that what the go command has built from the target called name is a game with the agent in it.
func checkBuilt(executable, name string) error {
	info, err := buildinfo.ReadFile(executable)
	switch {
	case err != nil:
		return notProgramError(name)
	case !linksEngine(info):
		return notGameError(name)
	case hasBuildTag(info, releaseTag):
		return rpc.Errorf(rpc.KindUsage, "GOFLAGS has -tags=release, and %v", errReleaseTag)
	}
	return nil
}

func notProgramError(name string) error {
	return rpc.Errorf(rpc.KindUsage, "%s is not a program; name the package that has func main", name)
}

func notGameError(name string) error {
	return rpc.Errorf(rpc.KindUsage, "%s is not a game: it does not import Ebitengine", name)
}

func linksEngine(info *debug.BuildInfo) bool {
	isEngine := func(m *debug.Module) bool { return m.Path == protocol.EngineModule }
	return isEngine(&info.Main) || slices.ContainsFunc(info.Deps, isEngine)
}

func hasBuildTag(info *debug.BuildInfo, tag string) bool {
	return slices.ContainsFunc(info.Settings, func(s debug.BuildSetting) bool {
		return s.Key == "-tags" && slices.Contains(strings.Split(s.Value, ","), tag)
	})
}
