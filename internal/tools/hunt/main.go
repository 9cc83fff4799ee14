// Command hunt measures explore, and prints the tables of docs/explore.md. It runs
// from the repository's root.
//
//	hunt [PART...]
//
// The parts are planted, random, goals and examples; by default all.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/explore"
	"github.com/ebipilot/ebipilot/internal/protocol"
)

const (
	engine            = "v2.10.6"
	vault             = "./internal/e2e/testdata/games/vault"
	seeds, fewerSeeds = 5, 3
	allowed           = 2 * time.Minute
	briefly           = 15 * time.Second
)

// bugs are those of the vault, each with a part of its finding's script's name and the fewest inputs that reach it.
var bugs = []struct {
	name, mark string
	fewest     int
}{
	{"Key pair", "-fight-", 2}, {"Menu path", "-resetgamma-", 4}, {"Full inventory", "-pickup-", 15},
	{"Level edge", "-cell-", 4}, {"Hang", "stall-", 6}, {"Invariant", "invariant-", 4},
}

type hunt struct {
	ctx context.Context
	out string
}

func main() {
	if err := run(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(wanted []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	h := hunt{ctx, filepath.Join("out", "explore")}
	parts := map[string]func() error{
		"planted": func() error { return h.planted(false) }, "random": func() error { return h.planted(true) }, "goals": h.goals, "examples": h.examples,
	}
	if len(wanted) == 0 {
		wanted = []string{"planted", "random", "goals", "examples"}
	}
	for _, name := range wanted {
		if parts[name] == nil {
			return fmt.Errorf("there is no part %q", name)
		}
		if err := parts[name](); err != nil {
			return err
		}
		fmt.Println()
	}
	return nil
}

// explore searches afresh, on every core.
func (h hunt) explore(name, target string, seed int64, o explore.Options) (explore.Result, error) {
	o.Given.Target, o.Given.Start.Seed, o.Given.Build.Say = target, &seed, func(string) {}
	o.Jobs, o.Stall, o.Out = runtime.GOMAXPROCS(0), explore.DefaultStall, filepath.Join(h.out, fmt.Sprint(name, "-", seed))
	o.Found, o.Progress = func(explore.Finding) {}, func(explore.Status) {}
	if err := os.RemoveAll(o.Out); err != nil {
		return explore.Result{}, err
	}
	r, err := explore.Explore(h.ctx, o)
	if h.ctx.Err() != nil {
		return r, h.ctx.Err()
	}
	return r, err
}

func row(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

func header(cells ...string) {
	row(cells...)
	fmt.Println("|" + strings.Repeat("---|", len(cells)))
}

func (h hunt) planted(blind bool) error {
	names := []string{"Seed"}
	for _, b := range bugs {
		names = append(names, fmt.Sprintf("%s (%d)", b.name, b.fewest))
	}
	header(append(names, "Search", "Shrinking")...)
	for seed := int64(1); seed <= map[bool]int64{false: seeds, true: fewerSeeds}[blind]; seed++ {
		found := 0
		var began time.Time
		o := explore.Options{Invariants: []string{"player.hp >= 0"}, Time: allowed, Blind: blind, Enough: func(f explore.Finding) bool {
			found, began = found+1, time.Now().Add(-time.Duration(f.Seconds*float64(time.Second)))
			return found == len(bugs)
		}}
		if !blind {
			o.ShrinkTime = explore.DefaultShrinkTime
		}
		r, err := h.explore(map[bool]string{false: "planted", true: "random"}[blind], vault, seed, o)
		if err != nil {
			return err
		}
		cells := []string{fmt.Sprint(seed)}
		for _, b := range bugs {
			i := slices.IndexFunc(r.Findings, func(f explore.Finding) bool { return f.Repeats && strings.Contains(filepath.Base(f.Script), b.mark) })
			switch {
			case i < 0:
				cells = append(cells, "no")
			case blind:
				cells = append(cells, fmt.Sprintf("%.0f s", r.Findings[i].Seconds))
			default:
				cells = append(cells, fmt.Sprintf("%.0f s; %d", r.Findings[i].Seconds, r.Findings[i].Inputs()))
			}
		}
		shrinking := "-"
		if found > 0 && !blind {
			shrinking = fmt.Sprintf("%.0f s", time.Since(began).Seconds()-r.Seconds)
		}
		row(append(cells, fmt.Sprintf("%.0f s", r.Seconds), shrinking)...)
	}
	return nil
}

func example(name string) string { return protocol.EngineModule + "/examples/" + name + "@" + engine }

func (h hunt) goals() error {
	header("Game", "Goal", "Seed 1", "Seed 2", "Seed 3")
	for _, g := range [][2]string{{"snake", "score >= 3"}, {"flappy", `text("0003")`}} {
		cells := []string{g[0], "`" + g[1] + "`"}
		for seed := int64(1); seed <= fewerSeeds; seed++ {
			r, err := h.explore(g[0], example(g[0]), seed, explore.Options{Goal: g[1], Time: allowed, ShrinkTime: briefly})
			if err != nil {
				return err
			}
			cell := "no"
			if i := slices.IndexFunc(r.Findings, func(f explore.Finding) bool { return f.Kind == explore.Goal && f.Repeats }); i >= 0 {
				cell = fmt.Sprintf("%.0f s; %d inputs", r.Findings[i].Seconds, r.Findings[i].Inputs())
			}
			cells = append(cells, cell)
		}
		row(cells...)
	}
	return nil
}
