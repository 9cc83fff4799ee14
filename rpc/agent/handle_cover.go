package agent

import (
	"os"
	"runtime/coverage"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
)

func init() {
	on(func(*Agent, caller, catalog.SaveCoverage) (struct{}, error) {
		return struct{}{}, coverage.WriteCountersDir(os.Getenv(catalog.EnvCoverDir))
	})
}
