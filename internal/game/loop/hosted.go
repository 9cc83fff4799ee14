package loop

// This file is the loop of a game in library mode. There the stock engine calls the game, and the
// game calls these methods in place of Frame and Run. The engine paces it unless it is paused.

// hostedCall is what a stall between BeginHostedTick and EndHostedTick is put down to.
const hostedCall = "Update or Draw"

// BeginHostedTick counts a tick whose Update is about to go on.
func (l *Loop) BeginHostedTick() {
	const backToBack = false
	l.watchdog.NoteGoroutine()
	tick := l.Tick() + 1
	l.options.Hooks.StartTick(tick, backToBack)
	l.tick.Store(tick)
	l.gameTime.tick(l.TicksPerSecond())
	if l.pacesTasks {
		l.pacer.ticked(l.TicksPerSecond())
	}
	l.watchdog.Enter(hostedCall)
}

// EndHostedTick polls the tasks after the tick that BeginHostedTick began.
func (l *Loop) EndHostedTick() error {
	l.watchdog.Leave()
	if err := l.options.Hooks.EndTick(); err != nil {
		return err
	}
	l.tasks.Advance()
	return nil
}

// ServeHosted starts the tasks that are waiting, between two ticks. In a paused game it goes on doing so,
// and returns only once a tick is due or the game is to quit.
func (l *Loop) ServeHosted() error {
	l.drawing.everDrawn = true
	if !l.ready {
		if err := l.becomeReady(); err != nil {
			return err
		}
	}
	for !l.Quitting() {
		if l.tasks.Waiting() {
			if err := l.beginTasks(); err != nil {
				return err
			}
		}
		if !l.Paused() || l.untilTick() <= 0 {
			break
		}
		l.idle()
	}
	return nil
}
