// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build release || !(darwin || linux || windows) || android || ios || nintendosdk || playstation5

package clipboard

import "context"

// These are the hooks of a build without the agent.

func pilotIsVirtual() bool {
	return false
}

func pilotRead(t Format) (data []byte, done bool) {
	return nil, false
}

func pilotWrite(t Format, data []byte) (replaced <-chan struct{}, done bool) {
	return nil, false
}

func pilotWatch(ctx context.Context, t Format) (changes <-chan []byte, done bool) {
	return nil, false
}
