package main

import (
	"fmt"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/vector"
)

const (
	ballSide     = 10
	paddleWidth  = 10
	paddleHeight = 80
	paddleSpeed  = 4
)

// pong is as cheap as a game gets. The arrow keys move one paddle, which plays against a wall.
type pong struct {
	clock
	ball         sprite
	paddleY      int
	hits, misses int
}

func newPong() ebiten.Game {
	return &pong{ball: sprite{x: screenWidth / 2, dx: 5, dy: 3}}
}

func (g *pong) Update() error {
	if ebiten.IsKeyPressed(ebiten.KeyArrowUp) {
		g.paddleY = max(g.paddleY-paddleSpeed, 0)
	}
	if ebiten.IsKeyPressed(ebiten.KeyArrowDown) {
		g.paddleY = min(g.paddleY+paddleSpeed, screenHeight-paddleHeight)
	}
	g.moveBall()
	return nil
}

func (g *pong) moveBall() {
	ball := &g.ball
	ball.x += ball.dx
	ball.y += ball.dy
	if ball.y < 0 || ball.y > screenHeight-ballSide {
		ball.dy = -ball.dy
	}
	if ball.x >= paddleWidth && ball.x <= screenWidth-ballSide {
		return
	}
	ball.dx = -ball.dx
	switch {
	case ball.dx < 0:
		// The ball has met the wall.
	case ball.y+ballSide > g.paddleY && ball.y < g.paddleY+paddleHeight:
		g.hits++
	default:
		g.misses++
	}
}

func (g *pong) Draw(screen *ebiten.Image) {
	vector.FillRect(screen, 0, float32(g.paddleY), paddleWidth, paddleHeight, color.White, false)
	vector.FillRect(screen, float32(g.ball.x), float32(g.ball.y), ballSide, ballSide, color.White, false)
	ebitenutil.DebugPrintAt(screen, fmt.Sprintf("%d : %d", g.hits, g.misses), screenWidth/2, 0)
}
