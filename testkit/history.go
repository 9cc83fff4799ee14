package testkit

import (
	"context"
	"strconv"

	"github.com/ebipilot/ebipilot/internal/host/recording"
	"github.com/ebipilot/ebipilot/rpc"
)

// WithSeed sets the seed of the game's math/rand, map order and start time. The
// default is 1, or with [WithRealtime] one picked at random, which a failed test logs.
func WithSeed(seed int64) Option { return func(c *config) { c.launch.Seed = &seed } }

// WithoutSeed leaves the game's math/rand and map order random.
func WithoutSeed() Option { return func(c *config) { c.launch.NoSeed = true } }

// WithSeedCrypto makes crypto/rand follow the seed too, for a game that seeds from it.
func WithSeedCrypto() Option { return func(c *config) { c.launch.SeedCrypto = true } }

// WithRealClock gives the game the real time, in place of that of its ticks.
func WithRealClock() Option { return func(c *config) { c.launch.RealClock = true } }

// Reset starts the game afresh, as a new process.
func (g *Game) Reset() error { return do(g, rpc.Restart{}) }

// Checkpoint names this moment for [Game.Rewind].
func (g *Game) Checkpoint(name string) error {
	if name == "" {
		return rpc.Errorf(rpc.KindUsage, "a checkpoint needs a name")
	}
	return do(g, rpc.Checkpoint{Name: name})
}

// Rewind goes back to a checkpoint, by launching the game again and replaying
// its input. It returns an error if the state is then not what it was.
func (g *Game) Rewind(name string) error { return do(g, rpc.Rewind{To: name}) }

// RewindToTick is [Game.Rewind] for the moment that a tick had run.
func (g *Game) RewindToTick(tick int64) error { return g.Rewind(strconv.FormatInt(tick, 10)) }

// SaveRecording writes the input so far as a script that launches the game and
// plays the same run. It also works once the game has crashed.
func (g *Game) SaveRecording(path string) error {
	r, err := recording.Of(context.Background(), g.process.Record(), g.client)
	if err == nil {
		_, err = r.Save(path, 1)
	}
	return err
}
