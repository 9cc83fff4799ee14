// Command hunt measures explore, and prints the results as Markdown tables for docs/reference/performance.md.
// Run it from the repository's root:
//
//	hunt [PART...]
//
// The parts are planted, random, goals, levels and examples. By default it runs them all.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/explore"
)

const (
	// searchTime limits a search for the planted bugs or for a goal.
	searchTime = 2 * time.Minute
	// briefShrinkTime limits the shrinking where that is not what is measured.
	briefShrinkTime = 15 * time.Second
)

// parts has the function that prints each table.
var parts = map[string]func(context.Context) error{
	"planted":  measurePlanted,
	"random":   measureRandom,
	"goals":    measureGoals,
	"levels":   measureLevels,
	"examples": measureExamples,
}

var defaultParts = []string{"planted", "random", "goals", "levels", "examples"}

func main() {
	if err := run(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(names []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if len(names) == 0 {
		names = defaultParts
	}
	for _, name := range names {
		measure, ok := parts[name]
		if !ok {
			return fmt.Errorf("there is no part %q", name)
		}
		if err := measure(ctx); err != nil {
			return err
		}
		fmt.Println()
	}
	return nil
}

// search explores a target from scratch, quietly and on every core. Its findings go in out/explore/NAME-SEED.
func search(ctx context.Context, name, target string, seed int64, o explore.Options) (explore.Result, error) {
	o.Game.Target = target
	o.Game.Seed = &seed
	o.Out = filepath.Join("out", "explore", fmt.Sprintf("%s-%d", name, seed))

	// A corpus left by an earlier search would give this one a head start.
	if err := os.RemoveAll(o.Out); err != nil {
		return explore.Result{}, err
	}
	result, err := explore.Explore(ctx, o)
	if ctx.Err() != nil {
		return result, ctx.Err()
	}
	return result, err
}

func printHeader(cells ...string) {
	printRow(cells...)
	fmt.Println("|" + strings.Repeat("---|", len(cells)))
}

func printRow(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

func formatSeconds(seconds float64) string { return fmt.Sprintf("%.0f s", seconds) }
