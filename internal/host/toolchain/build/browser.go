package build

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/bridge"
	"github.com/ebipilot/ebipilot/rpc"
)

// browserEnv has the go command build for a browser.
var browserEnv = []string{"GOOS=js", "GOARCH=wasm"}

// wasmMagic starts every WebAssembly module.
const wasmMagic = "\x00asm"

// checkBrowserOptions refuses a target that cannot be built for a browser as opts ask.
func checkBrowserOptions(t target, opts Options) error {
	switch {
	case !opts.Browser:
		return nil
	case t.executable != "":
		return rpc.Errorf(rpc.KindUsage, "%s is already built, so it cannot play in a browser; launch its package", t.name)
	case opts.Race:
		return withoutBrowser(bridge.Races)
	case opts.Cover:
		return withoutBrowser(bridge.Coverage)
	}
	return nil
}

func withoutBrowser(feature bridge.Feature) error {
	return rpc.Errorf(rpc.KindUsage, "%v; use the native build, with --browser=false", feature.Refusal())
}

// checkBuiltForBrowser is checkBuilt for a WebAssembly module, whose build information package buildinfo cannot find.
func checkBuiltForBrowser(module, name string) error {
	contents, err := os.ReadFile(module)
	switch {
	case err != nil:
		return err
	case !bytes.HasPrefix(contents, []byte(wasmMagic)):
		return notProgramError(name)
	case !bytes.Contains(contents, []byte(protocol.EngineModule)):
		return notGameError(name)
	case !bytes.Contains(contents, []byte(bridge.Global)):
		return rpc.Errorf(rpc.KindUsage, `%s has no agent for a browser: either GOFLAGS has -tags=release, `+
			`or an older release has patched its module, and "ebipilot patch" must do so again`, name)
	}
	return nil
}

// loaderIn returns the wasm_exec.js of a toolchain, which Go 1.24 has moved.
func loaderIn(goroot string) (string, error) {
	for _, folder := range []string{"lib", "misc"} {
		path := filepath.Join(goroot, folder, "wasm", "wasm_exec.js")
		if _, err := os.Stat(path); err == nil {
			return path, nil
		}
	}
	return "", errors.New("the Go in " + goroot + " has no lib/wasm/wasm_exec.js; install Go from https://go.dev/dl")
}

// isOnlyForBrowsers reports whether a native build has failed on code that needs a browser.
func isOnlyForBrowsers(output string) bool {
	return strings.Contains(output, "build constraints exclude all Go files") && !strings.Contains(output, "internal/glfw")
}
