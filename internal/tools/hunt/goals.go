package main

import (
	"context"
	"fmt"

	"github.com/ebipilot/ebipilot/internal/host/explore"
)

// goals are conditions to reach in the engine's example games.
var goals = []struct{ game, condition string }{
	{game: "snake", condition: "score >= 3"},
	{game: "flappy", condition: `text("0003")`},
}

var goalSeeds = []int64{1, 2, 3}

// measureGoals prints how long the search takes to reach each goal with each seed.
func measureGoals(ctx context.Context) error {
	columns := []string{"Game", "Goal"}
	for _, seed := range goalSeeds {
		columns = append(columns, fmt.Sprintf("Seed %d", seed))
	}
	printHeader(columns...)

	for _, goal := range goals {
		o := explore.Options{Goal: goal.condition, Time: searchTime, ShrinkTime: briefShrinkTime}
		cells := []string{goal.game, "`" + goal.condition + "`"}
		for _, seed := range goalSeeds {
			result, err := search(ctx, goal.game, exampleTarget(goal.game), seed, o)
			if err != nil {
				return err
			}
			cells = append(cells, goalCell(result.Findings))
		}
		printRow(cells...)
	}
	return nil
}

func goalCell(findings []explore.Finding) string {
	for _, f := range findings {
		if f.Kind == explore.Goal && f.Repeats {
			return fmt.Sprintf("%s; %d inputs", formatSeconds(f.Seconds), f.Inputs())
		}
	}
	return "no"
}
