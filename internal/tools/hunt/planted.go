package main

import (
	"context"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/explore"
)

// vault is a game with planted bugs.
const vault = "./internal/e2e/testdata/games/vault"

// bug is one of the vault's bugs.
type bug struct {
	name string
	// inScriptName is a part of the name of its finding's script.
	inScriptName string
	// fewestInputs is the length of the shortest script that reaches it.
	fewestInputs int
}

var bugs = []bug{
	{name: "Key pair", inScriptName: "-fight-", fewestInputs: 2},
	{name: "Menu path", inScriptName: "-resetgamma-", fewestInputs: 4},
	{name: "Full inventory", inScriptName: "-pickup-", fewestInputs: 15},
	{name: "Level edge", inScriptName: "-cell-", fewestInputs: 4},
	{name: "Hang", inScriptName: "stall-", fewestInputs: 6},
	{name: "Invariant", inScriptName: "invariant-", fewestInputs: 4},
}

// vaultTable is one way to search the vault. Its table has a row for each seed from 1 to seeds.
type vaultTable struct {
	name  string
	seeds int64
	// blind uses plain random input, and does not shrink what that finds.
	blind bool
}

// measurePlanted prints when the search finds each of the vault's bugs, and how many inputs are left after shrinking.
func measurePlanted(ctx context.Context) error {
	return vaultTable{name: "planted", seeds: 5}.print(ctx)
}

// measureRandom prints when plain random input finds each of the vault's bugs.
func measureRandom(ctx context.Context) error {
	return vaultTable{name: "random", seeds: 3, blind: true}.print(ctx)
}

func (t vaultTable) print(ctx context.Context) error {
	columns := []string{"Seed"}
	for _, b := range bugs {
		columns = append(columns, fmt.Sprintf("%s (%d)", b.name, b.fewestInputs))
	}
	columns = append(columns, "Search", "Shrinking")
	printHeader(columns...)

	for seed := int64(1); seed <= t.seeds; seed++ {
		cells, err := t.row(ctx, seed)
		if err != nil {
			return err
		}
		printRow(cells...)
	}
	return nil
}

// row searches with one seed until every bug is found or time is up, and returns the cells of its row.
func (t vaultTable) row(ctx context.Context, seed int64) ([]string, error) {
	o := explore.Options{Invariants: []string{"player.hp >= 0"}, Time: searchTime, Blind: t.blind}
	if !t.blind {
		o.ShrinkTime = explore.DefaultShrinkTime
	}
	found := 0
	// The game is built before the search starts, so the start is worked out from a finding's time.
	var searchStart time.Time
	o.Enough = func(f explore.Finding) bool {
		elapsed := time.Duration(f.Seconds * float64(time.Second))
		searchStart = time.Now().Add(-elapsed)
		found++
		return found == len(bugs)
	}
	result, err := search(ctx, t.name, vault, seed, o)
	if err != nil {
		return nil, err
	}

	cells := []string{strconv.FormatInt(seed, 10)}
	for _, b := range bugs {
		cells = append(cells, t.cell(b, result.Findings))
	}
	shrinking := "-"
	if found > 0 && !t.blind {
		shrinking = formatSeconds(time.Since(searchStart).Seconds() - result.Seconds)
	}
	return append(cells, formatSeconds(result.Seconds), shrinking), nil
}

// cell says whether a bug is among the confirmed findings, and if so when it was found.
func (t vaultTable) cell(b bug, findings []explore.Finding) string {
	for _, f := range findings {
		if !f.Repeats || !strings.Contains(filepath.Base(f.Script), b.inScriptName) {
			continue
		}
		if t.blind {
			return formatSeconds(f.Seconds)
		}
		return fmt.Sprintf("%s; %d", formatSeconds(f.Seconds), f.Inputs())
	}
	return "no"
}
