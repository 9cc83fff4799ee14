package watch

import (
	"context"
	"slices"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/rpc"
)

// Target knows which files a game is made from, and has a Watcher watch them. It is for the watcher's goroutine.
type Target struct {
	watcher *Watcher
	origin  session.Origin
	sources sources
	assets  *assets
	// site is zero unless the game plays in a browser.
	site site
}

// NewTarget starts to watch a game's files. Call it before the game is built, so that no save is missed.
func (w *Watcher) NewTarget(ctx context.Context, origin session.Origin) *Target {
	t := &Target{watcher: w, origin: origin, assets: newAssets(origin.Dir)}
	w.AddTree(origin.Dir)
	if origin.Source.Browser {
		t.site = newSite(origin.Dir, origin.Page)
	}
	if t.site.pageDir != "" {
		w.AddTree(t.site.pageDir)
	}
	t.list(ctx)
	return t
}

func (t *Target) list(ctx context.Context) {
	listed := t.origin.Source.List(ctx)
	listed.Files = append(listed.Files, t.origin.Files...)
	t.sources = newSources(listed)
	for _, root := range listed.Modules {
		t.watcher.AddTree(root)
	}
	for _, file := range listed.Files {
		t.watcher.AddFile(file)
	}
}

// NoteUse adds the files that a game's status names.
func (t *Target) NoteUse(used *rpc.Used) {
	for _, file := range t.assets.note(used) {
		t.watcher.AddFile(file)
	}
}

// SetDeath says when the game died, or failed to start, without telling which files it wanted. The zero
// time says that it has not.
func (t *Target) SetDeath(at time.Time) { t.assets.diedAt = at }

// MayUse is a quick check that is true of every change that [Target.Used] could return.
func (t *Target) MayUse(c Change) bool {
	return !t.assets.isOutput(c) && (t.isSource(c) || t.isAsset(c))
}

func (t *Target) isSource(c Change) bool { return t.sources.has(c) || t.sources.mayGain(c) }

func (t *Target) isAsset(c Change) bool { return t.assets.has(c) || t.site.mayServe(c.Path) }

// Used returns the changes that are to the game, and whether one of them is to its build.
func (t *Target) Used(ctx context.Context, changes []Change) (used []Change, needsBuild bool) {
	changes = slices.DeleteFunc(slices.Clone(changes), func(c Change) bool { return !t.MayUse(c) })
	former := t.sources
	if slices.ContainsFunc(changes, t.isSource) {
		// A file may have come or gone, and an edit may have changed the imports or a build constraint.
		t.list(ctx)
	}
	for _, c := range changes {
		isBuilt := former.has(c) || t.sources.has(c)
		needsBuild = needsBuild || isBuilt
		if isBuilt || t.isAsset(c) {
			used = append(used, c)
		}
	}
	return used, needsBuild
}
