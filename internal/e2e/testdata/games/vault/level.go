package main

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

const (
	// cellWidth is the width in pixels of one character of the level.
	cellWidth = 30
	// ground is the y coordinate of the floor.
	ground = 180
	// jumpTicks is how long a jump keeps the player in the air.
	jumpTicks = 30
	// In the level, C is a chest, _ a pit, D the shop's door and ^ spikes.
	level = "..C......._....D...._..^......"
)

// play runs one tick of the level. The arrows walk, Space jumps, and Escape goes back to the title.
//
// On the ground, E takes an item from a chest and Up enters the shop. A pit sends the player back
// to the start, and spikes hurt. Q drops all items, anywhere.
func (g *game) play() {
	p := &g.player
	if inpututil.IsKeyJustPressed(ebiten.KeyEscape) {
		g.title()
		return
	}
	p.fight()
	p.walk()
	cell := p.cell()
	if inpututil.IsKeyJustPressed(ebiten.KeyQ) {
		p.slots = [12]bool{}
		p.items = 0
	}
	switch {
	case p.air > 0:
		// A player in the air touches nothing.
	case cell == '_':
		p.x = newPlayer().x
	case cell == 'C' && inpututil.IsKeyJustPressed(ebiten.KeyE):
		p.pickUp()
	case cell == 'D' && inpututil.IsKeyJustPressed(ebiten.KeyArrowUp):
		g.menu = []button{
			{label: "Buy a potion", press: func() { p.hp = 100 }},
			{label: "Sell in pairs", press: p.sell},
			{label: "Leave", press: func() { g.menu = nil }},
		}
	case cell == '^':
		p.bleed()
	}
}

// fight attacks with Z and guards with X.
func (p *player) fight() {
	stance := 2
	if ebiten.IsKeyPressed(ebiten.KeyZ) {
		p.attack++
		stance--
	}
	if ebiten.IsKeyPressed(ebiten.KeyX) {
		p.guard++
		stance--
	}
	// BUG, 2 inputs, since a chord counts as one: with both keys down, this divides by zero.
	p.guard /= stance
}

func (p *player) walk() {
	if ebiten.IsKeyPressed(ebiten.KeyArrowRight) {
		p.x += 2
	}
	if ebiten.IsKeyPressed(ebiten.KeyArrowLeft) {
		p.x = max(p.x-2, 0)
	}
	p.air = max(p.air-1, 0)
	if p.air == 0 && inpututil.IsKeyJustPressed(ebiten.KeySpace) {
		p.air = jumpTicks
	}
}

// cell returns the character of the level that the player is on.
func (p *player) cell() byte {
	// BUG, 4 inputs: nothing stops the player at the far end, past two pits.
	return level[p.x/cellWidth]
}

func (p *player) pickUp() {
	// BUG, 15 inputs: there is no slot for a thirteenth item.
	p.slots[p.items] = true
	p.items++
}

func (p *player) sell() {
	// BUG, 6 inputs: the loop never ends for an odd number of items.
	for p.items != 0 {
		p.items -= 2
		p.coins++
	}
}

func (p *player) bleed() {
	p.hurt++
	if p.hurt%10 == 0 {
		p.hp -= 7
	}
	// BUG, 4 inputs: hp steps past 0, which breaks the invariant "player.hp >= 0".
	if p.hp == 0 {
		*p = newPlayer()
	}
}
