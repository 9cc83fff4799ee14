package main

import (
	"math"
	"strings"
)

// Lengths are in pixels, and times in ticks.
const (
	tileSize     = 16
	heroWidth    = 10
	heroHeight   = 14
	runSpeed     = 2
	jumpSpeed    = 5.6
	gravity      = 0.3
	maxFallSpeed = 7
	// hopSpeed is what is left of a jump once its key is released.
	hopSpeed = 2

	// A flame burns for flameTicks of every flamePeriod.
	flamePeriod = 120
	flameTicks  = 60
	// A crawler walks crawlRange to the right of where it starts, and back.
	crawlRange = 4 * tileSize
	dyingTicks = 30
)

// These are the letters of a level's file.
const (
	rockTile    = '#'
	doorTile    = 'D'
	startTile   = 'S'
	keyTile     = 'K'
	exitTile    = 'E'
	coinTile    = 'o'
	flameTile   = 'F'
	crawlerTile = 'c'
)

type point struct{ x, y float64 }

type controls struct{ left, right, jump bool }

type hero struct {
	x, y, vx, vy       float64
	onGround, jumpHeld bool
	facesLeft          bool
	// dying counts down the ticks until the level starts again.
	dying int
}

type flame struct {
	at      point
	burning bool
}

type crawler struct {
	home, at point
	returns  bool
}

type coin struct {
	at    point
	taken bool
}

// world is one level in play.
type world struct {
	rows             []string
	start, key, exit point
	flames           []flame
	crawlers         []crawler
	coins            []coin

	hero                  hero
	ticks, deaths, score  int
	hasKey, doorOpen, won bool
}

func newWorld(level string) *world {
	w := &world{rows: strings.Split(strings.TrimRight(level, "\n"), "\n")}
	for row, line := range w.rows {
		for column, tile := range line {
			w.add(tile, point{x: float64(column * tileSize), y: float64(row * tileSize)})
		}
	}
	w.restart()
	return w
}

func (w *world) add(tile rune, at point) {
	switch tile {
	case startTile:
		w.start = at
	case keyTile:
		w.key = at
	case exitTile:
		w.exit = at
	case coinTile:
		w.coins = append(w.coins, coin{at: at})
	case flameTile:
		w.flames = append(w.flames, flame{at: at})
	case crawlerTile:
		w.crawlers = append(w.crawlers, crawler{home: at, at: at})
	}
}

// restart takes back all that the hero has gained. The flames and the crawlers keep their time.
func (w *world) restart() {
	w.hero = hero{x: w.start.x, y: w.start.y}
	w.hasKey = false
	w.doorOpen = false
	w.score = 0
	for i := range w.coins {
		w.coins[i].taken = false
	}
}

func (w *world) update(c controls) {
	w.ticks++
	w.moveHazards()
	switch {
	case w.won:
	case w.hero.dying > 0:
		w.hero.dying--
		if w.hero.dying == 0 {
			w.restart()
		}
	default:
		w.steer(c)
		w.move()
		w.collect()
		if w.inDanger() {
			w.deaths++
			w.hero.dying = dyingTicks
		}
	}
}

func (w *world) moveHazards() {
	for i := range w.flames {
		f := &w.flames[i]
		f.burning = (w.ticks+int(f.at.x))%flamePeriod < flameTicks
	}
	for i := range w.crawlers {
		c := &w.crawlers[i]
		walked := (w.ticks + int(c.home.x)) % (2 * crawlRange)
		c.returns = walked > crawlRange
		c.at.x = c.home.x + float64(min(walked, 2*crawlRange-walked))
	}
}

func (w *world) steer(c controls) {
	h := &w.hero
	h.vx = 0
	if c.left != c.right {
		h.facesLeft = c.left
		h.vx = runSpeed
		if c.left {
			h.vx = -runSpeed
		}
	}
	if c.jump && !h.jumpHeld && h.onGround {
		h.vy = -jumpSpeed
	}
	if !c.jump {
		h.vy = max(h.vy, -hopSpeed)
	}
	h.jumpHeld = c.jump
	h.vy = min(h.vy+gravity, maxFallSpeed)
}

func (w *world) move() {
	h := &w.hero
	if w.hasKey && w.touches(doorTile, h.x+h.vx, h.y) {
		w.doorOpen = true
	}
	if !w.blocked(h.x+h.vx, h.y) {
		h.x += h.vx
	}
	h.onGround = false
	if !w.blocked(h.x, h.y+h.vy) {
		h.y += h.vy
		return
	}
	if h.vy > 0 {
		h.onGround = true
		h.y = math.Floor((h.y+h.vy+heroHeight)/tileSize)*tileSize - heroHeight
	}
	h.vy = 0
}

func (w *world) blocked(x, y float64) bool {
	return x < 0 || w.touches(rockTile, x, y) || (!w.doorOpen && w.touches(doorTile, x, y))
}

// touches reports whether the hero would overlap a kind of tile at a position.
func (w *world) touches(tile byte, x, y float64) bool {
	const inset = 0.01
	right := x + heroWidth - inset
	bottom := y + heroHeight - inset
	return w.tileAt(x, y) == tile || w.tileAt(right, y) == tile ||
		w.tileAt(x, bottom) == tile || w.tileAt(right, bottom) == tile
}

func (w *world) tileAt(x, y float64) byte {
	row := int(math.Floor(y / tileSize))
	column := int(math.Floor(x / tileSize))
	if row < 0 || row >= len(w.rows) || column < 0 || column >= len(w.rows[row]) {
		return ' '
	}
	return w.rows[row][column]
}

// meets reports whether the hero overlaps something that is a tile wide, and rises from the tile at a point.
func (h hero) meets(at point, height float64) bool {
	bottom := at.y + tileSize
	return h.x+heroWidth > at.x && h.x < at.x+tileSize && h.y+heroHeight > bottom-height && h.y < bottom
}

func (w *world) collect() {
	for i := range w.coins {
		if c := &w.coins[i]; !c.taken && w.hero.meets(c.at, tileSize) {
			c.taken = true
			w.score += 10
		}
	}
	if w.hero.meets(w.key, tileSize) {
		w.hasKey = true
	}
	if w.hero.meets(w.exit, tileSize) {
		w.won = true
	}
}

// A flame is too high to jump over, and a crawler is not.
const (
	flameHeight   = 4 * tileSize
	crawlerHeight = 10
)

func (w *world) inDanger() bool {
	for _, f := range w.flames {
		if f.burning && w.hero.meets(f.at, flameHeight) {
			return true
		}
	}
	for _, c := range w.crawlers {
		if w.hero.meets(c.at, crawlerHeight) {
			return true
		}
	}
	return w.hero.y > float64(len(w.rows)*tileSize)
}
