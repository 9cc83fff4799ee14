package cli

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"

	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"

	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/rpc"
)

// ownBuild is what the go command has stamped on this program.
type ownBuild struct {
	// Version is a tag, or else the release with what is known of the commit.
	Version  string `json:"version"`
	Module   string `json:"module,omitempty"`
	Commit   string `json:"commit,omitempty"`
	Modified bool   `json:"modified"`
	Go       string `json:"go"`
	Platform string `json:"platform"`
}

func buildOf(info *debug.BuildInfo) ownBuild {
	b := ownBuild{
		Version:  protocol.Release + "+unknown",
		Module:   info.Main.Version,
		Go:       info.GoVersion,
		Platform: runtime.GOOS + "/" + runtime.GOARCH,
	}
	b.Commit, _ = module.PseudoVersionRev(b.Module) // A tag has none.
	for _, s := range info.Settings {
		switch s.Key {
		case "vcs.revision":
			b.Commit = s.Value
		case "vcs.modified":
			b.Modified = s.Value == "true"
		}
	}
	switch {
	case semver.IsValid(b.Module) && !module.IsPseudoVersion(b.Module):
		b.Version = strings.TrimPrefix(b.Module, "v")
	case b.Commit != "":
		b.Version = fmt.Sprintf("%s+%.12s", protocol.Release, b.Commit)
		if b.Modified {
			b.Version += ".dirty"
		}
	}
	return b
}

func thisBuild() ownBuild {
	info, _ := debug.ReadBuildInfo()
	return buildOf(cmp.Or(info, &debug.BuildInfo{}))
}

// versionResult is what --json prints for version.
type versionResult struct {
	rpc.VersionResult
	CLI   string   `json:"cli_version"`
	Build ownBuild `json:"cli_build"`
}

// version succeeds with or without a game.
func (a *app) version(ctx context.Context) error {
	result := versionResult{
		VersionResult: askInPassing(ctx, a, rpc.Version{}),
		CLI:           protocol.Release,
		Build:         thisBuild(),
	}
	return a.print(result, protocol.VersionText(result.Build.Version, result.Version))
}
