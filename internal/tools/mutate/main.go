// Command mutate measures compare on games that have no tests. In a copy of each game it makes small
// changes of behaviour, which compare should catch, and refactorings, which it should let pass.
//
//	go run ./internal/tools/mutate [-mutants N] [-refactorings N] [-seed N] FOLDER...
//
// Each folder is a module whose root is the game's main package.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/signal"
	"path/filepath"
	"slices"

	"github.com/ebipilot/ebipilot/internal/host/compare"
	"github.com/ebipilot/ebipilot/internal/host/report"
)

var (
	mutants      = flag.Int("mutants", 10, "how many changes of behaviour to make in each game")
	refactorings = flag.Int("refactorings", 4, "how many refactorings to make in each game")
	seed         = flag.Uint64("seed", 1, "the seed that chooses the changes")
)

// tally counts the results of all the games.
type tally struct {
	mutants, caught int
	// named counts the mutants whose function was the first suspect, and onStack those for which a stack showed it.
	named, onStack       int
	refactorings, alarms int
	seconds              []float64
}

func main() {
	flag.Parse()
	if flag.NArg() == 0 {
		log.Fatal("give the folders of some games")
	}
	if err := run(flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func run(folders []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	fmt.Println("| Game | Change | Result | Seconds |\n|---|---|---|---|")
	var t tally
	for _, folder := range folders {
		if err := t.measure(ctx, folder); err != nil {
			return fmt.Errorf("%s: %w", folder, err)
		}
	}
	fmt.Printf("\nCaught %d of %d mutants, and named the function of %d, %d of them from a stack.\n",
		t.caught, t.mutants, t.named, t.onStack)
	fmt.Printf("%d of %d refactorings gave an alarm.\n", t.alarms, t.refactorings)
	if len(t.seconds) > 0 {
		slices.Sort(t.seconds)
		fmt.Printf("After the builds, a comparison took a median of %.0f s, and at most %.0f s.\n",
			t.seconds[len(t.seconds)/2], slices.Max(t.seconds))
	}
	return nil
}

func (t *tally) measure(ctx context.Context, folder string) error {
	g, err := copyGame(ctx, folder)
	if err != nil {
		return err
	}
	defer g.remove()
	random := rand.New(rand.NewPCG(*seed, 0))
	if *mutants > 0 {
		reached, err := g.reachedBlocks(ctx)
		if err != nil {
			return err
		}
		candidates := mutationsOf(g, reached)
		random.Shuffle(len(candidates), func(a, b int) { candidates[a], candidates[b] = candidates[b], candidates[a] })
		if err := g.tryEach(ctx, candidates, *mutants, t.addMutant); err != nil {
			return err
		}
	}
	// Each game goes on with the kinds where the last has stopped.
	return g.tryEach(ctx, refactoringsOf(g, random, t.refactorings), *refactorings, t.addRefactoring)
}

func (t *tally) addMutant(c change, result compare.Result) string {
	t.mutants++
	t.seconds = append(t.seconds, result.Seconds)
	if result.Count(report.NewCrash, report.Differs, report.RandomStream) == 0 {
		if len(result.Unreached) > 0 {
			return "**missed**, and listed as not reached"
		}
		return "**missed**"
	}
	t.caught++
	cause := result.Causes[0]
	if len(cause.Suspects) == 0 || cause.Suspects[0].Name != c.function {
		return cause.Headline + "; **not named**"
	}
	t.named++
	if cause.Suspects[0].IsOnStack {
		t.onStack++
	}
	return cause.Headline + "; named, " + cause.Suspects[0].Evidence
}

func (t *tally) addRefactoring(_ change, result compare.Result) string {
	t.refactorings++
	t.seconds = append(t.seconds, result.Seconds)
	if result.Error == nil {
		return "no alarm"
	}
	t.alarms++
	return "**alarm:** " + result.Causes[0].Headline
}

func printRow(g *game, c change, outcome string, seconds float64) {
	fmt.Printf("| %s | %s | %s | %.0f |\n", filepath.Base(g.dir), c.description, outcome, seconds)
}
