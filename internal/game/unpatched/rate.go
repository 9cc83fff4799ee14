package unpatched

import "sync"

// syncWithFPS is the setting of ticks per second with which the engine runs one Update in each frame.
const syncWithFPS = -1

// rate gets each tick of a paused game its own Draw. Left alone, the engine would make up for the
// pause with several Updates in one frame. So from Capture until the next Update, which is when the
// engine plans a frame, its setting is syncWithFPS. The game's Update and Draw find their own.
type rate struct {
	// get and set are the engine's functions.
	get func() int
	set func(int)

	mu sync.Mutex
	// replaced is true while the engine has syncWithFPS in place of saved.
	replaced bool
	saved    int
}

func (r *rate) oneTickNextFrame() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.saved = r.own()
	r.replaced = true
	r.set(syncWithFPS)
}

func (r *rate) restore() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.replaced {
		r.set(r.own())
		r.replaced = false
	}
}

// ofGame returns the game's own setting. Any goroutine may call it.
func (r *rate) ofGame() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.own()
}

// own allows for a game that has changed the setting since it was replaced. mu must be held.
func (r *rate) own() int {
	if tps := r.get(); !r.replaced || tps != syncWithFPS {
		return tps
	}
	return r.saved
}

// maxTicksInFrame returns how many Updates the engine may run before it draws. It makes up for
// five ticks or a twelfth of a second, whichever is more.
func maxTicksInFrame(tps int) int { return max(5, tps/12) }
