// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows) && !android && !ios && !nintendosdk && !playstation5

package ui

import (
	"errors"
	"sync"

	"github.com/hajimehoshi/ebiten/v2/internal/atlas"
)

// PilotMockFrames lets mocks draw without RunGame. It keeps a frame open for the rest of the
// process, so that a test can read any image at any time.
type PilotMockFrames struct {
	ui *UserInterface

	// betweenFrames is held while no frame is open.
	betweenFrames sync.Mutex
}

// StartPilotMockFrames starts the renderer, the first time that it is called.
var StartPilotMockFrames = sync.OnceValues(func() (*PilotMockFrames, error) {
	if thePilot.Load() != nil {
		return nil, errors.New("this process has called RunGame, which has the renderer")
	}
	u := Get()
	if err := u.startMockRenderer(); err != nil {
		return nil, err
	}
	if err := atlas.BeginFrame(u.graphicsDriver); err != nil {
		return nil, err
	}
	f := &PilotMockFrames{ui: u}
	go f.serveLateReads()
	return f, nil
})

// Next renders the open frame, and opens another.
func (f *PilotMockFrames) Next() error {
	f.betweenFrames.Lock()
	defer f.betweenFrames.Unlock()
	driver := f.ui.graphicsDriver
	endErr := pilotEndFrame(driver)
	flushErr := pilotFlush(driver, false)
	beginErr := atlas.BeginFrame(driver)
	return errors.Join(endErr, flushErr, beginErr, f.ui.error())
}

// Failure returns the error of a read of pixels that has failed, or nil.
func (f *PilotMockFrames) Failure() error {
	return f.ui.error()
}

// serveLateReads runs the reads of a parallel test that has come between two frames. The engine
// leaves them for its loop, of which there is none.
func (f *PilotMockFrames) serveLateReads() {
	for read := range f.ui.context.funcsInFrameCh {
		f.betweenFrames.Lock()
		read()
		f.betweenFrames.Unlock()
	}
}
