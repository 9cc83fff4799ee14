// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package ebiten

// pilotHasNoCallbacks reports whether no drawing has been put off on the image. The engine's own
// way of finding that out is a sixth of what DrawImage costs, and more of Set and At.
func (i *Image) pilotHasNoCallbacks() bool {
	i.usageCallbacksM.Lock()
	none := len(i.usageCallbacks) == 0
	i.usageCallbacksM.Unlock()
	return none
}
