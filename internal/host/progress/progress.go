// Package progress lets slow work say how far it has got.
//
// Work does not report. It begins an activity on the board that its context carries, and a
// front end asks the board for a description once the work has proved slow. So quick work,
// and work whose context has no board, pays next to nothing.
package progress

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"
)

// Describer says in a few words how far an activity has got, or returns "" if there is nothing
// to say. It is called on other goroutines, possibly just after the activity has ended, and
// must return soon after ctx ends.
type Describer func(ctx context.Context) string

// Text returns the Describer of an activity that has only a name.
func Text(text string) Describer { return func(context.Context) string { return text } }

// maxSideBySide is how many of the activities that share a parent are described.
const maxSideBySide = 3

// Board has the activities that are under way. Any goroutine may use it. The zero value is ready for use.
type Board struct {
	mu sync.Mutex
	// activities is in the order in which they began.
	activities []*activity
}

type activity struct {
	board *Board
	// parent is the activity that this is a part of, or nil.
	parent   *activity
	describe Describer
	// hidesParts is set if the activity's description, once it has one, stands for those of its parts.
	hidesParts bool
	began      time.Time
}

// place is where in a board a context's new activities go.
type place struct {
	board  *Board
	parent *activity
}

type placeKey struct{}

// Context returns a context whose activities are on the board.
func (b *Board) Context(ctx context.Context) context.Context {
	return context.WithValue(ctx, placeKey{}, place{board: b})
}

// Wanted reports whether the context has a board.
func Wanted(ctx context.Context) bool { return ctx.Value(placeKey{}) != nil }

// Begin puts an activity on the context's board, if it has one, until end is called.
// Activities that begin with the returned context are its parts.
func Begin(ctx context.Context, describe Describer) (inner context.Context, end func()) {
	return begin(ctx, &activity{describe: describe})
}

// BeginSummary is Begin for a job whose parts are too many to be of interest. They are
// described only while describe returns "".
func BeginSummary(ctx context.Context, describe Describer) (inner context.Context, end func()) {
	return begin(ctx, &activity{describe: describe, hidesParts: true})
}

func begin(ctx context.Context, a *activity) (context.Context, func()) {
	at, ok := ctx.Value(placeKey{}).(place)
	if !ok {
		return ctx, func() {}
	}
	a.board = at.board
	a.parent = at.parent
	a.began = time.Now()
	a.board.mu.Lock()
	defer a.board.mu.Unlock()
	a.board.activities = append(a.board.activities, a)
	return context.WithValue(ctx, placeKey{}, place{board: a.board, parent: a}), a.end
}

func (a *activity) end() {
	a.board.mu.Lock()
	defer a.board.mu.Unlock()
	a.board.activities = slices.DeleteFunc(a.board.activities, func(other *activity) bool { return other == a })
}

// Describe returns one line for all that is under way, such as "run 2 of 3: tick 420", or "" if nothing is.
func (b *Board) Describe(ctx context.Context) string {
	b.mu.Lock()
	activities := slices.Clone(b.activities)
	b.mu.Unlock()
	return describeParts(ctx, activities, nil)
}

func describeParts(ctx context.Context, activities []*activity, parent *activity) string {
	var texts []string
	for _, a := range activities {
		if a.parent != parent {
			continue
		}
		if len(texts) == maxSideBySide {
			texts = append(texts, "…")
			break
		}
		text := describeWhole(ctx, activities, a)
		if text != "" && !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, "; ")
}

func describeWhole(ctx context.Context, activities []*activity, a *activity) string {
	own := a.describe(ctx)
	if own != "" && a.hidesParts {
		return own
	}
	parts := describeParts(ctx, activities, a)
	if own == "" || parts == "" {
		return own + parts
	}
	return own + ": " + parts
}

// busyFor returns the age of the oldest activity, or 0 if there is none.
func (b *Board) busyFor() time.Duration {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.activities) == 0 {
		return 0
	}
	return time.Since(b.activities[0].began)
}

// Pace says when a board is described.
type Pace struct {
	// First is the wait for the first description, and Every the wait for each later one.
	First, Every time.Duration
	// PerJob is for a board that is most often empty. First and the elapsed time then count from the start of
	// its oldest activity.
	PerJob bool
}

// Slow is how long work may take before its progress is shown.
const Slow = 2 * time.Second

// Follow calls show, on a goroutine of its own, with the board's description and how long it has been
// followed. The description is "" if nothing is under way. There are no more calls once stop has returned.
func (b *Board) Follow(pace Pace, show func(text string, elapsed time.Duration)) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	started := time.Now()
	var follower sync.WaitGroup
	follower.Go(func() {
		due := time.NewTimer(pace.First)
		defer due.Stop()
		for {
			select {
			case <-ctx.Done():
				return
			case <-due.C:
			}
			text := b.Describe(ctx)
			if ctx.Err() != nil {
				return
			}
			elapsed := time.Since(started)
			if pace.PerJob {
				elapsed = b.busyFor()
			}
			if elapsed < pace.First {
				text = ""
			}
			show(text, elapsed)
			due.Reset(pace.Every)
		}
	})
	return func() {
		cancel()
		follower.Wait()
	}
}
