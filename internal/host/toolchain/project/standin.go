package project

import (
	"context"
	"errors"
	"fmt"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/protocol"
)

// InspectOrStandIn is [Inspect] and then [Project.WithEngine]. Where dir has no project with an engine,
// it returns an empty one in the cache, which by default has the newest engine that is tested.
func InspectOrStandIn(ctx context.Context, dir, engine string) (*Project, error) {
	p, err := Inspect(ctx, dir)
	if err != nil && !errors.Is(err, ErrNoModule) {
		return nil, err
	}
	if err == nil && p.CheckEngine() == nil {
		return p.WithEngine(engine)
	}
	if engine == "" {
		engine = fork.NewestMinor(fork.Embedded())
	}
	version, err := fork.ParseVersion(engine)
	if err != nil {
		return nil, err
	}
	return emptyProject(ctx, version)
}

// emptyProject returns a project that has nothing but the engine.
func emptyProject(ctx context.Context, version string) (*Project, error) {
	const format = "module standin\n\ngo %s\n\nrequire %s %s\n"
	goMod := fmt.Appendf(nil, format, fork.AgentGoVersion, protocol.EngineModule, version)
	dir, err := cacheFiles(ctx, cache.Mod, fork.Files{"go.mod": goMod})
	if err != nil {
		return nil, err
	}
	p, err := InspectWith(ctx, gocmd.Go{Dir: dir, Env: []string{"GOWORK=off"}})
	if err != nil {
		return nil, err
	}
	// That go.mod lacks the engine's own requirements and their checksums, which an override's build works out.
	p.overridden = true
	return p, p.checkOverridable(version)
}
