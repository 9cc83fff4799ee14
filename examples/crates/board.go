package main

import "slices"

// In a level, # is a wall, @ the player, $ a crate and . a goal.
var levels = [][]string{
	{
		"########",
		"#      #",
		"#@ $  .#",
		"#      #",
		"########",
	},
	{
		"########",
		"#  .   #",
		"#  $ # #",
		"#@  $ .#",
		"#      #",
		"########",
	},
}

type cell struct{ x, y int }

func (c cell) plus(d cell) cell { return cell{c.x + d.x, c.y + d.y} }

type board struct {
	size          cell
	player        cell
	crates, goals []cell
	walls         []cell
}

func parseBoard(rows []string) board {
	b := board{size: cell{len(rows[0]), len(rows)}}
	for y, row := range rows {
		for x, symbol := range row {
			switch c := (cell{x, y}); symbol {
			case '#':
				b.walls = append(b.walls, c)
			case '$':
				b.crates = append(b.crates, c)
			case '.':
				b.goals = append(b.goals, c)
			case '@':
				b.player = c
			}
		}
	}
	return b
}

// move returns the board after the player takes a step, if the way is free.
func (b board) move(step cell) (_ board, moved bool) {
	to := b.player.plus(step)
	if slices.Contains(b.walls, to) {
		return b, false
	}
	if i := slices.Index(b.crates, to); i >= 0 {
		beyond := to.plus(step)
		if slices.Contains(b.walls, beyond) || slices.Contains(b.crates, beyond) {
			return b, false
		}
		b.crates = slices.Clone(b.crates)
		b.crates[i] = beyond
	}
	b.player = to
	return b, true
}

func (b board) solved() bool {
	return !slices.ContainsFunc(b.crates, func(c cell) bool { return !slices.Contains(b.goals, c) })
}
