package explore

import (
	"maps"
	"slices"
)

// mood is a way to play. It leaves many of the controls alone, so that input which
// undoes other input is often absent. The zero value is none.
type mood struct {
	gap    float64 // The mean, between two inputs.
	steady bool
	share  float64 // Of the controls, that it uses.
	// heading, if set, is a direction that it keeps held down, and never goes against.
	heading int
	habits  map[control]habit
}

func (m mood) clone() mood {
	m.habits = maps.Clone(m.habits)
	return m
}

// unused is the weight of a control that a mood all but leaves alone.
const unused = 1e-4

type habit struct {
	weight float64
	// A hold lasts from shortest to longest ticks.
	shortest, longest float64
}

// These are what most games mean by some keys. A direction's opposite is its negative.
var (
	directions = map[control]int{
		{keyKind, "ArrowRight"}: 1, {keyKind, "ArrowLeft"}: -1, {keyKind, "ArrowDown"}: 2, {keyKind, "ArrowUp"}: -2,
		{keyKind, "D"}: 1, {keyKind, "A"}: -1, {keyKind, "S"}: 2, {keyKind, "W"}: -2,
		{padKind, "LeftRight"}: 1, {padKind, "LeftLeft"}: -1, {padKind, "LeftBottom"}: 2, {padKind, "LeftTop"}: -2,
	}
	interruptions = []control{{keyKind, "Escape"}, {keyKind, "P"}, {keyKind, "Pause"}, {keyKind, "R"}}
)

func (p *player) changeMood(now int64) {
	p.moodEnds = now + int64(p.between(150, 3000))
	p.mood = mood{gap: p.between(3, 90), steady: p.IntN(3) == 0, share: p.between(0.15, 0.8), habits: map[control]habit{}}
	p.heading = []int{0, 0, 0, 0, 0, 1, 1, -1, 2, -2}[p.IntN(10)]
	p.next = now + p.Int64N(int64(p.gap))
}

// habitFor returns how the mood works a control, which is one of those that the game is asking for.
func (p *player) habitFor(c control) habit {
	h, ok := p.habits[c]
	if ok {
		return h
	}
	chance := p.share
	switch {
	case p.heading != 0 && directions[c] == -p.heading:
		chance = 0
	case slices.Contains(interruptions, c):
		chance /= 3
	case p.greedy && p.lore.rare(c, p.offered):
		chance = max(chance, 0.75) // It is likely to do something.
	}
	h = []habit{{0, 1, 4}, {0, 1, 4}, {0, 4, 30}, {0, 20, longestHold}}[p.IntN(4)]
	if h.weight = unused; p.Float64() < chance*p.lore.appeal(c) {
		h.weight = p.ExpFloat64()
	}
	p.habits[c] = h
	return h
}

// press holds the mood's heading down, if it has one and that is up.
func (p *player) press(pl plan, controls []control) plan {
	i := slices.IndexFunc(controls, func(c control) bool { return p.heading != 0 && directions[c] == p.heading })
	if i >= 0 && !pl.busy(controls[i], pl.Ticks) {
		pl.Actions = append(pl.Actions, action{control: controls[i], At: pl.Ticks, Ticks: int64(p.between(60, longestHold))})
	}
	return pl
}
