package e2e

import (
	"testing"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
)

// everyRelease is set by the matrix build tag. Without it, only the newest release of each minor is tested.
var everyRelease bool

// engines returns the engine versions to test, oldest first.
func engines(t testing.TB) []string {
	t.Helper()
	sets := must(fork.Sets(fork.Embedded()))(t)
	var versions []string
	for _, set := range sets {
		if everyRelease {
			versions = append(versions, set.Versions...)
		} else {
			versions = append(versions, set.Base())
		}
	}
	return versions
}

func newestEngine(t testing.TB) string {
	t.Helper()
	versions := engines(t)
	return versions[len(versions)-1]
}

// onEngines runs a test as a parallel subtest for each engine version.
func onEngines(t *testing.T, test func(t *testing.T, engine string)) {
	t.Parallel()
	for _, engine := range engines(t) {
		t.Run(engine, func(t *testing.T) {
			t.Parallel()
			test(t, engine)
		})
	}
}
