// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows) && !android && !ios && !nintendosdk && !playstation5

package clipboard

import (
	"bytes"
	"context"
	"time"

	"github.com/ebipilot/ebipilot/rpc/agent"
)

// These are the hooks that ebipilot puts calls of in the library. A result done says that the call has been
// answered, and must not reach the real clipboard.

// pilotWatchInterval is how often the library itself looks for a change.
const pilotWatchInterval = time.Second

func init() {
	agent.Clipboard().Connect(nil)
}

func pilotIsVirtual() bool {
	return agent.Clipboard().IsVirtual()
}

func pilotFormat(t Format) (format agent.ClipboardFormat, known bool) {
	if t == FmtImage {
		return agent.ClipboardImage, true
	}
	return agent.ClipboardText, t == FmtText
}

func pilotRead(t Format) (data []byte, done bool) {
	format, known := pilotFormat(t)
	if known {
		data = agent.Clipboard().Read(format)
	}
	return data, pilotIsVirtual()
}

func pilotWrite(t Format, data []byte) (replaced <-chan struct{}, done bool) {
	format, known := pilotFormat(t)
	if known {
		replaced = agent.Clipboard().Write(format, data)
	}
	return replaced, pilotIsVirtual()
}

// pilotWatch also watches the real clipboard, since the virtual one may take its place meanwhile. The ticker
// is made here and not in the agent, so that it follows the game's clock and a replay sees the same ticks.
func pilotWatch(ctx context.Context, t Format) (changes <-chan []byte, done bool) {
	found := make(chan []byte, 1)
	go pilotPoll(ctx, t, Read(t), time.NewTicker(pilotWatchInterval), found)
	return found, true
}

// pilotPoll sends each content that differs from the one before, starting from known, until ctx ends.
func pilotPoll(ctx context.Context, t Format, known []byte, ticker *time.Ticker, found chan<- []byte) {
	defer close(found)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
		current := Read(t)
		if current == nil || bytes.Equal(current, known) {
			continue
		}
		known = bytes.Clone(current)
		select {
		case found <- current:
		case <-ctx.Done():
			return
		}
	}
}
