package e2e

import (
	"path/filepath"
	"testing"

	"github.com/ebipilot/ebipilot/testkit"
)

// Mesa offers no version above the ones that these variables name.
const (
	mesaESVersion = "MESA_GLES_VERSION_OVERRIDE"
	mesaGLVersion = "MESA_GL_VERSION_OVERRIDE"
)

func TestHeadlessGameRendersWithEitherKindOfOpenGL(t *testing.T) {
	brokenES := t.TempDir()
	for _, name := range []string{"libGLESv2.so", "libGLESv2.so.2"} {
		writeFile(t, filepath.Join(brokenES, name), "This is no library.")
	}
	machines := map[string][]testkit.Option{
		"no library for ES": {testkit.WithEnv("LD_LIBRARY_PATH", brokenES)},
		"ES 2 and GL 3.2":   {testkit.WithEnv(mesaESVersion, "2.0"), testkit.WithEnv(mesaGLVersion, "3.2")},
		// Under Steam, the engine's own choice is desktop OpenGL, whatever the context is.
		"Steam": {testkit.WithEnv("SteamEnv", "1")},
	}
	onEngines(t, func(t *testing.T, engine string) {
		for name, options := range machines {
			t.Run(name, func(t *testing.T) {
				g := launchProbe(t, engine, options...)
				noError(t, g.HoldKey("D", 10))
				wantPixel(t, screenshot(t, g.Client(), ""), 10, 0, red)
			})
		}
	})
}

func TestOpenGLThatIsTooOldIsNamed(t *testing.T) {
	t.Parallel()
	probe := gameBinary(t, newestEngine(t), "probe")
	launch := newShell(t).start("launch", "--timeout", testTimeout.String(),
		"--env", mesaESVersion+"=2.0", "--env", mesaGLVersion+"=3.1", probe)
	launch.wantExit(3, "no OpenGL ES 3", "no OpenGL 3.2")
}
