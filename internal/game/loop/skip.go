package loop

// drawState follows which ticks have had their Draw.
type drawState struct {
	// everDrawn is true once a Draw has returned.
	everDrawn bool
	// skipped is true while the last tick has had no Draw.
	skipped bool
	// late is true while Draw runs for a tick whose Draw was skipped.
	late bool
	// afterLate is what DrawAfterTick was given in the tick under way, or nil.
	afterLate func()
}

// Skipping reports whether each Draw that nobody looks at is left out. Any goroutine may call it.
func (l *Loop) Skipping() bool { return l.skipping.Load() }

// SetSkipping switches that from the next tick on. Skipping makes the game driven, since a Draw
// that the engine paces belongs to no one tick.
func (l *Loop) SetSkipping(on bool) {
	l.skipping.Store(on)
	if on && !l.Drives() {
		l.driven.Store(true)
		l.pacer.restart()
	}
}

// SkipsDraw reports whether the tick under way is to end without a Draw. If so,
// it has ended.
func (l *Loop) SkipsDraw() (bool, error) {
	if l.drawing.late {
		return false, nil
	}
	l.drawing.skipped = false
	if !l.Skipping() || !l.drawing.everDrawn {
		return false, nil
	}
	if l.options.Hooks.WantsPicture() || l.tasks.Looks() {
		l.options.Hooks.DrawsForLook(false)
		return false, nil
	}
	l.drawing.skipped = true
	return true, l.endTick()
}

// DrawAfterTick makes up for the skipped Draw of the tick under way once that tick is over, and
// then calls f. It is for a replay of a late Draw, which cannot run inside the tick's own frame.
func (l *Loop) DrawAfterTick(f func()) { l.drawing.afterLate = f }

// drawIfOwed does what DrawAfterTick has promised.
func (l *Loop) drawIfOwed() error {
	for l.drawing.afterLate != nil {
		f := l.drawing.afterLate
		l.drawing.afterLate = nil
		if err := l.drawIfSkipped(); err != nil {
			return err
		}
		if err := l.options.Engine.InFrame(f); err != nil {
			return err
		}
	}
	return nil
}

// drawIfSkipped makes up for a Draw that was skipped, as someone is about to look.
func (l *Loop) drawIfSkipped() error {
	if !l.drawing.skipped || l.Crash() != nil {
		return nil
	}
	l.options.Hooks.DrawsForLook(true)
	l.drawing.skipped = false
	l.drawing.late = true
	defer func() { l.drawing.late = false }()
	if l.options.Launched {
		defer l.freezeOnPanic()
	}
	return l.options.Engine.Draw()
}

// drawForWindow is drawIfSkipped for a repaint. In a replay the window keeps its old picture
// instead, since a Draw that the first run did not have might change the game.
func (l *Loop) drawForWindow() error {
	if l.options.Hooks.Replaying() {
		return nil
	}
	return l.drawIfSkipped()
}
