package build

import (
	"bytes"
	"debug/buildinfo"
	"runtime/debug"
	"slices"

	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/rpc"
)

// patchedType is a type of the patched engine's, as the names of its methods in an executable spell it.
const patchedType = protocol.EngineModule + "/internal/ui.(*piloted)"

// isInLibraryMode reports whether a game's executable has module library and the stock engine.
func isInLibraryMode(info *debug.BuildInfo, contents []byte) bool {
	return linksLibrary(info) && !bytes.Contains(contents, []byte(patchedType))
}

func linksLibrary(info *debug.BuildInfo) bool {
	return slices.ContainsFunc(info.Deps, func(m *debug.Module) bool { return m.Path == protocol.LibraryModule })
}

// checkLinksLibrary makes sure that a game which was built against the stock engine can be controlled.
func checkLinksLibrary(executable, name, engine string) error {
	info, err := buildinfo.ReadFile(executable)
	if err != nil || linksLibrary(info) {
		return err
	}
	return rpc.Errorf(rpc.KindUsage, "ebipilot has no patches for Ebitengine %s, and %s does not import %s",
		engine, name, protocol.LibraryModule)
}
