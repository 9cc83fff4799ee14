package main

import (
	"image"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

const (
	cellWidth = 30
	ground    = 180
	jumpTicks = 30
	// In the level, C is a chest, _ a pit, D the shop's door and ^ spikes.
	level = "..C......._....D...._..^......"
)

var (
	stone  = color.RGBA{0x4a, 0x56, 0x70, 0xff}
	colors = map[byte]color.RGBA{'C': {0xd9, 0x9a, 0x4e, 0xff}, 'D': {0x5f, 0xc9, 0x7a, 0xff}, '^': {0xe0, 0x50, 0x50, 0xff}, '.': stone}
)

type player struct {
	x, hp, air, hurt int
	slots            [12]bool
	items, coins     int
	attack, guard    int
}

func newPlayer() player { return player{x: 10, hp: 100} }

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
		p.slots, p.items = [12]bool{}, 0
	}
	switch {
	case p.air > 0:
	case cell == '_':
		p.x = newPlayer().x
	case cell == 'C' && inpututil.IsKeyJustPressed(ebiten.KeyE):
		p.pickUp()
	case cell == 'D' && inpututil.IsKeyJustPressed(ebiten.KeyArrowUp):
		g.menu = []button{{"Buy a potion", func() { p.hp = 100 }}, {"Sell in pairs", p.sell}, {"Leave", func() { g.menu = nil }}}
	case cell == '^':
		p.bleed()
	}
}

func (p *player) fight() {
	stance := 2
	if ebiten.IsKeyPressed(ebiten.KeyZ) {
		p.attack, stance = p.attack+1, stance-1
	}
	if ebiten.IsKeyPressed(ebiten.KeyX) {
		p.guard, stance = p.guard+1, stance-1
	}
	p.guard /= stance // BUG, 2 inputs, as a chord is one: both keys at once.
}

func (p *player) walk() {
	if ebiten.IsKeyPressed(ebiten.KeyArrowRight) {
		p.x += 2
	}
	if ebiten.IsKeyPressed(ebiten.KeyArrowLeft) {
		p.x = max(p.x-2, 0)
	}
	if p.air = max(p.air-1, 0); p.air == 0 && inpututil.IsKeyJustPressed(ebiten.KeySpace) {
		p.air = jumpTicks
	}
}

func (p *player) cell() byte {
	return level[p.x/cellWidth] // BUG, 4 inputs: nothing stops the player at the far end, past two pits.
}

func (p *player) pickUp() {
	p.slots[p.items] = true // BUG, 15 inputs: a thirteenth item.
	p.items++
}

func (p *player) sell() {
	for p.items != 0 { // BUG, 6 inputs: this never ends for an odd number.
		p.items -= 2
		p.coins++
	}
}

func (p *player) bleed() {
	if p.hurt++; p.hurt%10 == 0 {
		p.hp -= 7
	}
	if p.hp == 0 { // BUG, 4 inputs: it passes 0, and breaks "player.hp >= 0".
		*p = newPlayer()
	}
}

func fill(screen *ebiten.Image, box image.Rectangle, c color.Color) {
	if part, ok := screen.SubImage(box).(*ebiten.Image); ok {
		part.Fill(c)
	}
}

func (p *player) draw(screen *ebiten.Image) {
	left := p.x - screenWidth/2
	for i := max(0, left/cellWidth); i < min(len(level), (left+screenWidth)/cellWidth+1); i++ {
		fill(screen, image.Rect(i*cellWidth-left, ground, (i+1)*cellWidth-left, screenHeight), colors[level[i]])
	}
	feet := ground - p.air*(jumpTicks-p.air)/5
	fill(screen, image.Rect(screenWidth/2-5, feet-16, screenWidth/2+5, feet), color.White)
	fill(screen, image.Rect(4, 4, 4+p.hp, 10), colors['^'])
	fill(screen, image.Rect(4, 14, 4+8*p.items, 20), colors['C'])
}
