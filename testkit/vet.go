package testkit

import (
	"testing"

	"github.com/ebipilot/ebipilot/internal/host/vet"
	"github.com/ebipilot/ebipilot/rpc"
)

// Vet looks for common mistakes in a game's source, as "ebipilot vet" does. The target is its main
// package, or a pattern such as "./...". The error lists the mistakes, if there are any.
// Of the options, only the context, the build tags and [WithSeedCrypto] matter.
func Vet(t testing.TB, target string, opts ...Option) error {
	t.Helper()
	c := newConfig(opts)
	c.game.Target = target
	report, err := vet.Run(c.ctx, c.game)
	if err != nil {
		return err
	}
	if failure := report.Failure(); failure != nil {
		return rpc.Errorf(failure.Kind, "%s\n%s", failure.Message, report)
	}
	return nil
}
