package verbs

import (
	"github.com/ebipilot/ebipilot/internal/game/images"
	"github.com/ebipilot/ebipilot/internal/game/tasks"
)

// await runs poll on the game loop, first with ticks 0 and then after each tick, until it
// is done or fails. It then calls result there too, before another tick can run. What
// poll writes may be read only if await succeeds, as otherwise it may still be running.
func await[R any](g *Game, r request, poll func(ticks int64) (done bool, err error), result func() R) (R, error) {
	return awaitTask(g, r, &tasks.Task{Poll: poll}, result)
}

// awaitTask is await for a task that has more than a Poll.
func awaitTask[R any](g *Game, r request, task *tasks.Task, result func() R) (R, error) {
	var value, zero R
	poll := task.Poll
	task.Poll = func(ticks int64) (done bool, err error) {
		g.Loop.Watch(r.name, func() {
			done, err = poll(ticks)
			if done && err == nil {
				value = result()
			}
		})
		if g.Engine.Failure() != nil {
			// The outcome may rest on pixels that were never read. The game ends with this frame,
			// and that fails each unfinished task with the engine's error.
			return false, nil
		}
		return done, err
	}
	task.Looks = task.Looks || r.looks
	if task.Looks && images.Discards(images.Scene) {
		g.Process.ReadDiscarded()
	}
	if err := g.Loop.Tasks().Perform(r.caller, task); err != nil {
		return zero, err
	}
	return value, nil
}

// read runs f on the game loop, between two ticks, and returns its result.
func read[R any](g *Game, r request, f func() (R, error)) (R, error) {
	var value R
	poll := func(int64) (done bool, err error) {
		value, err = f()
		return true, err
	}
	return await(g, r, poll, func() R { return value })
}

// readPicture is read for an f that needs the last tick to have been drawn.
func readPicture[R any](g *Game, r request, f func() (R, error)) (R, error) {
	r.looks = true
	return read(g, r, f)
}
