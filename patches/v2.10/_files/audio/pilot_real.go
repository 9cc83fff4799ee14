// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package audio

// pilotRealContext opens the real sound device.
func pilotRealContext(sampleRate int) (context, chan struct{}, error) {
	return newContext(sampleRate, false)
}
