// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package os

import (
	"internal/stringslite"
	"runtime"
	"sync"
)

// A launched game's files are under control in one of three ways.
//
//   - In a sandbox, the game sees a layer over the real files, and all its changes go there.
//   - In a first run without one, it changes the real files. Each is first copied, as it was, to
//     the layers that replays will start from.
//   - A replay of such a run is in a sandbox until it is over. From then on each file that the
//     game changes is real again, so that what the player saves is not lost.

// pilotSandbox decides where the game's calls of this package go.
type pilotSandbox struct {
	// mu guards the fields below, and the layers' folders. It is not held while a file is opened,
	// which can block.
	mu sync.Mutex
	// view is the layer that the game sees. It is nil if the game sees the real files.
	view *pilotLayer
	// backups get each real file before it is changed. With none, no real file ever is.
	backups []*pilotLayer
	// exempt has the paths at and below which nothing is under control.
	exempt map[string]bool
	// homes lists those of the exempt folders that are the game's own.
	homes []string
}

// pilotFiles is nil unless the game's files are under control.
var pilotFiles *pilotSandbox

func init() {
	if !runtime.Pilot().Files {
		return
	}
	sandbox, err := pilotNewSandbox()
	if err != nil {
		println("ebipilot: cannot set up the game's files:", err.Error())
		Exit(1)
	}
	pilotFiles = sandbox
}

// pilotNewSandbox reads the variables that package handoff describes.
func pilotNewSandbox() (*pilotSandbox, error) {
	s := &pilotSandbox{exempt: map[string]bool{"/dev": true, "/proc": true, "/sys": true}}
	for _, dir := range pilotLines(Getenv("EBIPILOT_FILES_EXEMPT")) {
		if err := s.addExempt(dir); err != nil {
			return nil, err
		}
	}
	for _, dir := range pilotLines(Getenv("EBIPILOT_FILES_BACKUPS")) {
		backup, err := s.openLayer(dir)
		if err != nil {
			return nil, err
		}
		s.backups = append(s.backups, backup)
	}
	var err error
	if dir := Getenv("EBIPILOT_FILES_VIEW"); dir != "" {
		s.view, err = s.openLayer(dir)
	}
	if name, source, ok := stringslite.Cut(Getenv("EBIPILOT_FILES_STAND_IN"), "\n"); ok && err == nil {
		err = s.standIn(name, source)
	}
	return s, err
}

// standIn has the game see a copy of the folder source in place of a real folder.
func (s *pilotSandbox) standIn(name, source string) error {
	path, err := s.resolve(name, true)
	if err != nil {
		return err
	}
	return s.view.put(path, source)
}

func pilotLines(text string) []string {
	var lines []string
	for text != "" {
		var line string
		line, text, _ = stringslite.Cut(text, "\n")
		lines = append(lines, line)
	}
	return lines
}

func (s *pilotSandbox) openLayer(dir string) (*pilotLayer, error) {
	// The working folder is recognised by this path, so it must have no links in it.
	path, err := s.resolve(dir, true)
	if err != nil {
		return nil, err
	}
	return pilotOpenLayer(path)
}

func (s *pilotSandbox) addExempt(name string) error {
	path, err := s.resolve(name, true)
	if err == nil {
		s.exempt[path] = true
		s.homes = append(s.homes, path)
	}
	return err
}

// pilotHooksWrites reports whether a call that changes files is the game's, and under control.
func pilotHooksWrites() bool {
	return pilotFiles != nil && runtime.PilotOwnsFileCall()
}

// pilotHooksReads is pilotHooksWrites for a call that only reads.
func pilotHooksReads() bool {
	return pilotFiles != nil && pilotFiles.view != nil && runtime.PilotOwnsFileCall()
}

// pilotUnhook makes the calling goroutine reach the real files, until it calls the result.
func pilotUnhook() (rehook func()) {
	was := runtime.PilotSetRealFiles(true)
	return func() { runtime.PilotSetRealFiles(was) }
}

// writesRealFiles reports whether a file that the game changes now is a real one.
func (s *pilotSandbox) writesRealFiles() bool {
	return len(s.backups) > 0 && (s.view == nil || runtime.PilotReplayOver())
}

// backUp copies a real path that is about to change. A game that could not be replayed is better
// than one that cannot save, so a failure is passed over. A rewind then finds that the state differs.
func (s *pilotSandbox) backUp(path string) {
	for _, backup := range s.backups {
		_ = backup.take(path)
	}
}
