package watch

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	// settleTime is how long files must be left alone to count as saved. An editor takes several steps to save one.
	settleTime = 100 * time.Millisecond
	// maxEchoes is how many runs in a row may be started by data files that changed during the run before.
	// A person who saves during every run is unlikely to keep that up for so long.
	maxEchoes = 10
)

// Change is a file that has been written, made or removed, or a folder that has been removed.
type Change struct {
	Path string
	// At is when the last event for it came.
	At time.Time
}

// Filter returns those of some changes that matter.
type Filter func([]Change) []Change

// Watcher collects the changes in some folders, also while nothing waits for them. It is for one
// goroutine at a time, and must be closed.
type Watcher struct {
	notify *fsnotify.Watcher
	say    func(string)
	// folders has those that are watched. The value is true if the folders in one are watched too.
	folders map[string]bool
	// warned has what say has been told.
	warned map[string]bool
	// lastTake is when the events were last taken.
	lastTake time.Time
	// echoes counts the results of Await, in a row, that had only data files which changed before it was called.
	echoes int

	receiver sync.WaitGroup
	// wake has a value if there may be events.
	wake chan struct{}
	// mu guards the fields below, which receive fills.
	mu     sync.Mutex
	events map[string]event
	// overflowed is set if the system has dropped events.
	overflowed bool
}

// event is all that has happened to one path.
type event struct {
	op fsnotify.Op
	at time.Time
}

// NewWatcher returns a watcher of no folder. say is told of what it cannot watch.
func NewWatcher(say func(string)) (*Watcher, error) {
	notify, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, rpc.Errorf(rpc.KindIO, "cannot watch files: %v%s", err, limitAdvice(err))
	}
	w := &Watcher{
		notify:   notify,
		say:      say,
		folders:  map[string]bool{},
		warned:   map[string]bool{},
		lastTake: time.Now(),
		wake:     make(chan struct{}, 1),
		events:   map[string]event{},
	}
	w.receiver.Go(w.receive)
	return w, nil
}

// Close stops watching.
func (w *Watcher) Close() {
	_ = w.notify.Close()
	w.receiver.Wait()
}

// receive only notes events. On Windows, adding a folder waits for them to be received.
func (w *Watcher) receive() {
	for {
		select {
		case e, ok := <-w.notify.Events:
			if !ok {
				return
			}
			w.note(e)
		case err, ok := <-w.notify.Errors:
			if !ok {
				return
			}
			if errors.Is(err, fsnotify.ErrEventOverflow) {
				w.noteOverflow()
			}
		}
	}
}

func (w *Watcher) note(e fsnotify.Event) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.events[e.Name] = event{op: w.events[e.Name].op | e.Op, at: time.Now()}
	w.signal()
}

func (w *Watcher) noteOverflow() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.overflowed = true
	w.signal()
}

func (w *Watcher) signal() {
	select {
	case w.wake <- struct{}{}:
	default:
	}
}

// Await waits for changes that matter, and for them to settle. It fails only if ctx ends.
func (w *Watcher) Await(ctx context.Context, matter Filter) ([]Change, error) {
	// An event may come a little after the write.
	idleFrom := time.Now().Add(settleTime)
	for {
		changes, err := w.Pending(ctx, matter)
		if err != nil {
			return nil, err
		}
		if len(changes) > 0 && !w.isLoop(changes, idleFrom) {
			return changes, nil
		}
		// A file that does not matter may be written all the time.
		if err := sleep(ctx, settleTime); err != nil {
			return nil, err
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-w.wake:
		}
	}
}

// Pending is Await, except that it returns nothing if nothing that matters has changed yet.
func (w *Watcher) Pending(ctx context.Context, matter Filter) ([]Change, error) {
	var changes []Change
	for {
		var batch []Change
		if taken := w.take(); len(taken) > 0 {
			batch = matter(taken)
		}
		if len(batch) == 0 {
			return changes, ctx.Err()
		}
		changes = Merge(changes, batch)
		if err := sleep(ctx, settleTime); err != nil {
			return nil, err
		}
	}
}

// isLoop reports whether run after run has changed the files that start the next. It is for the writes that
// a game does not tell of, such as those of C code or of another program.
func (w *Watcher) isLoop(changes []Change, idleFrom time.Time) bool {
	isEdit := func(c Change) bool {
		return c.At.After(idleFrom) || strings.HasSuffix(c.Path, ".go") || strings.HasSuffix(c.Path, disk.ScriptSuffix)
	}
	if slices.ContainsFunc(changes, isEdit) {
		w.echoes = 0
		return false
	}
	w.echoes++
	if w.echoes == maxEchoes+1 {
		w.say("every run seems to change " + words.JoinNames(Names(changes)) + ", so the next waits for another save")
	}
	return w.echoes > maxEchoes
}

// take returns the changes since its last call, and follows the folders that have come or gone.
func (w *Watcher) take() []Change {
	// A file's time is from a coarser clock than this one.
	since := w.lastTake.Add(-settleTime)
	w.lastTake = time.Now()
	w.mu.Lock()
	events := w.events
	overflowed := w.overflowed
	w.events = map[string]event{}
	w.overflowed = false
	w.mu.Unlock()

	if overflowed {
		w.recoverEvents(events, since)
	}
	// A folder that has been moved keeps its watch, so the old name must go before the new one comes.
	for path, e := range events {
		if e.op.Has(fsnotify.Remove) || e.op.Has(fsnotify.Rename) {
			w.forget(path)
		}
	}
	var changes []Change
	for path, e := range events {
		for _, changed := range w.changedBy(path, e.op, since) {
			changes = append(changes, Change{Path: changed, At: e.at})
		}
	}
	return changes
}

// recoverEvents makes up for lost events with one for each file that is newer than a time, and each new folder.
func (w *Watcher) recoverEvents(events map[string]event, since time.Time) {
	for folder := range w.folders {
		entries, _ := os.ReadDir(folder) // It may have been removed.
		for _, entry := range entries {
			path := filepath.Join(folder, entry.Name())
			if info, err := entry.Info(); err == nil && info.ModTime().After(since) {
				events[path] = event{op: events[path].op | fsnotify.Create, at: time.Now()}
			}
		}
	}
}

// changedBy returns the paths that the events of one path stand for.
func (w *Watcher) changedBy(path string, op fsnotify.Op, since time.Time) []string {
	info, err := os.Lstat(path)
	switch {
	case err != nil:
		return []string{path}
	case info.IsDir() && op.Has(fsnotify.Create) && !isLeftOut(info.Name()):
		// Its files may have been written before it could be watched.
		return w.addTree(path)
	case info.IsDir():
		return nil
	case op == fsnotify.Chmod && info.ModTime().Before(since):
		// Indexers and virus scanners change attributes. The command touch does too, but it sets the time.
		return nil
	}
	return []string{path}
}

// Merge returns the changes of two lists, each path once and in order.
func Merge(earlier, later []Change) []Change {
	byPath := map[string]Change{}
	for _, c := range slices.Concat(earlier, later) {
		byPath[c.Path] = c
	}
	return slices.SortedFunc(maps.Values(byPath), func(a, b Change) int { return strings.Compare(a.Path, b.Path) })
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}
