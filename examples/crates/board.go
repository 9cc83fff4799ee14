package main

import "slices"

// levels has the rows of each level. In a row, # is a wall, @ the player, $ a crate and . a goal.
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

// cell is a position on the board, or a step from one to the next.
type cell struct{ x, y int }

func (c cell) plus(d cell) cell { return cell{x: c.x + d.x, y: c.y + d.y} }

// board is the state of a level. A move makes a new board, so that the old one can be kept for undo.
type board struct {
	size          cell
	player        cell
	crates, goals []cell
	walls         []cell
}

func parseBoard(rows []string) board {
	b := board{size: cell{x: len(rows[0]), y: len(rows)}}
	for y, row := range rows {
		for x, symbol := range row {
			c := cell{x: x, y: y}
			switch symbol {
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

// move returns the board after the player takes a step, and reports whether the way was free.
func (b board) move(step cell) (board, bool) {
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

// solved reports whether every crate is on a goal.
func (b board) solved() bool {
	for _, crate := range b.crates {
		if !slices.Contains(b.goals, crate) {
			return false
		}
	}
	return true
}
