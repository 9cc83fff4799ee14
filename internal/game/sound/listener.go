package sound

import (
	"slices"

	"github.com/ebipilot/ebipilot/internal/game/assets"
)

// bigState is how many values a game's state has when a search for every sound would slow a wait down.
const bigState = 50_000

// Listener answers the condition sound() during one wait.
type Listener struct {
	names *Names
	// began is how many starts there had been when the wait began, and updated when players was made.
	began   int64
	updated int64
	players []Named
	known   index
	// isExact has, for each name asked since the last update, whether it fits without being a mere part.
	isExact map[string]bool
	// started has the names that a sound has started under, as the device forgets stopped voices.
	started map[string]bool
}

// Listen begins a wait.
func (n *Names) Listen() *Listener {
	return &Listener{names: n, began: n.starts(), started: map[string]bool{}}
}

func (n *Names) starts() int64 {
	if device := n.device(); device != nil {
		return device.starts.Load()
	}
	return 0
}

// Hears reports whether a sound of some name is playing, or has started since the wait began.
func (l *Listener) Hears(name string) bool {
	if l.started[name] {
		return true
	}
	l.update()
	playing := false
	for _, p := range l.players {
		isNew := p.serial > l.began
		if (isNew || p.voice.IsPlaying()) && l.fits(p, name) {
			playing = true
			l.started[name] = l.started[name] || isNew
		}
	}
	return playing
}

// update names the players afresh if one has started. A big state is searched again only for a sound
// that the last search has no path for.
func (l *Listener) update() {
	before := l.updated
	l.updated = l.names.starts()
	if l.updated == before {
		return
	}
	l.isExact = map[string]bool{}
	players := l.names.device().Players()
	if l.known.cost >= bigState {
		l.players = l.names.name(players, l.known)
		isUnknown := func(p Named) bool { return p.serial > before && len(p.Paths) == 0 }
		if !slices.ContainsFunc(l.players, isUnknown) {
			return
		}
	}
	l.known = l.names.search()
	l.players = l.names.name(players, l.known)
}

// fits tries a name as any part of a player's names only if it is no sound's exact name, so that
// "jump" is not "doublejump" in a game that has both.
func (l *Listener) fits(p Named, name string) bool {
	hasSegments := func(path string) bool { return assets.HasSegments(path, name) }
	isFile := func(file string) bool { return assets.IsFileNamed(file, name) }
	if slices.ContainsFunc(p.Paths, hasSegments) || isFile(p.File) {
		return true
	}
	exact, known := l.isExact[name]
	if !known {
		exact = slices.ContainsFunc(l.known.paths, hasSegments) || slices.ContainsFunc(l.names.files.all, isFile)
		l.isExact[name] = exact
	}
	contains := func(text string) bool { return assets.ContainsFold(text, name) }
	return !exact && (slices.ContainsFunc(p.Paths, contains) || contains(p.File))
}
