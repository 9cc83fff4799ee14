package fork

import (
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
)

// With no requirements and an old go line, vet fails on any import from outside
// the standard library and on any use of a newer one.
func TestAgentNeedsOnlyTheOldStandardLibrary(t *testing.T) {
	if testing.Short() {
		t.Skip("it compiles the whole agent")
	}
	files, err := Agent()
	check(t, err)
	dir := t.TempDir()
	check(t, files.Write(dir))
	goCommand := gocmd.Go{
		Dir: dir,
		Env: []string{"GOWORK=off", "GOFLAGS=-trimpath", "GOPROXY=off"},
	}
	_, err = goCommand.Run(t.Context(), "vet", "./...")
	check(t, err)
}

// The clock and the random numbers belong to the game, so the agent reads time only
// through package realtime and draws no random numbers.
func TestAgentLeavesTheClockAndRandomnessAlone(t *testing.T) {
	banned := []string{
		"time.Now(",
		"time.Since(",
		"time.After",
		"time.Sleep(",
		"time.NewTi",
		"\t\"math/rand",
		`import "math/rand`,
	}
	files, err := Agent()
	check(t, err)
	for name, data := range files {
		if strings.Contains(name, "/realtime/") {
			continue
		}
		// Otherwise "realtime.Now(" would count as "time.Now(".
		code := strings.ReplaceAll(string(data), "realtime.", "")
		for _, text := range banned {
			if strings.Contains(code, text) {
				t.Errorf("%s uses %s", name, text)
			}
		}
	}
}
