package main

import (
	"context"
	"fmt"
	"strconv"

	"github.com/ebipilot/ebipilot/internal/host/explore"
)

const (
	// cliffs is a platform game with long levels.
	cliffs      = "./internal/e2e/testdata/games/cliffs"
	cliffLevels = 3
	levelSeeds  = 5
)

// measureLevels prints how long the search takes to win each level with each seed, given nothing but the goal.
func measureLevels(ctx context.Context) error {
	columns := []string{"Level"}
	for seed := range levelSeeds {
		columns = append(columns, fmt.Sprintf("Seed %d", seed+1))
	}
	printHeader(columns...)

	for level := 1; level <= cliffLevels; level++ {
		number := strconv.Itoa(level)
		o := explore.Options{Goal: "world.won", Time: searchTime}
		o.Game.Args = []string{"-level", number}
		cells := []string{number}
		for seed := range int64(levelSeeds) {
			result, err := search(ctx, "cliffs"+number, cliffs, seed+1, o)
			if err != nil {
				return err
			}
			cells = append(cells, fmt.Sprintf("%s; %d runs", goalCell(result.Findings), result.Runs))
		}
		printRow(cells...)
	}
	return nil
}
