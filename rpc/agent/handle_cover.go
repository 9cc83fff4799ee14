package agent

import (
	"os"
	"runtime/coverage"

	"github.com/ebipilot/ebipilot/internal/ingame/private"
)

func init() {
	on(func(*Agent, caller, private.SaveCoverage) (struct{}, error) {
		return struct{}{}, coverage.WriteCountersDir(os.Getenv(private.EnvCoverDir))
	})
}
