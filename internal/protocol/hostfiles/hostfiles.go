// Package hostfiles is the agent's work on the user's files: saving what a verb has made, checking
// goldens, and reading assets and dropped files. A game does it itself, unless it is in a browser.
// There its owner does, with the same code.
package hostfiles

import (
	"context"
	"path/filepath"

	"github.com/ebipilot/ebipilot/internal/protocol/bridge"
)

// Files is the files of the machine that a game runs on. The zero value is for a game that has them
// itself. Any goroutine may use it.
type Files struct {
	// Owner is set for a game in a browser.
	Owner *bridge.Peer
}

// Serve does the work for a game in a browser, whose relative paths start from dir.
func Serve(page *bridge.Peer, dir string) {
	from := folder(dir)
	saveJob.serve(page, from)
	pictureJob.serve(page, from)
	linesJob.serve(page, from)
	markJob.serve(page, from)
	statJob.serve(page, from)
	listJob.serve(page, from)
	readJob.serve(page, from)
	pngJob.serve(page, from)
}

// folder is where relative paths start. It is empty for the current folder.
type folder string

// resolve keeps a separator at the end of a path, which may say that it is a folder.
func (f folder) resolve(path string) string {
	if f == "" || filepath.IsAbs(path) {
		return path
	}
	return string(f) + string(filepath.Separator) + path
}

// job is one kind of work.
type job[In, Out any] struct {
	name bridge.Call[In, Out]
	do   func(folder, In) (Out, error)
}

func (j job[In, Out]) run(files Files, in In) (Out, error) {
	if files.Owner == nil {
		return j.do("", in)
	}
	return j.name.Ask(context.Background(), files.Owner, in)
}

func (j job[In, Out]) serve(page *bridge.Peer, from folder) {
	j.name.Serve(page, func(_ context.Context, in In) (Out, error) { return j.do(from, in) })
}
