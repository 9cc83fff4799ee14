// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build release || !(darwin || linux || windows || ebipilot_js) || android || ios || nintendosdk || playstation5

package audio

import (
	"time"
)

// These are the hooks of a build without the agent. The other pilot files say what each is for.

func newPilotContext(sampleRate int) context {
	return nil
}

func (c *Context) pilotReady() bool {
	return false
}

func (p *playerImpl) pilotPosition() (time.Duration, bool) {
	return 0, false
}

func (p *Player) pilotPoll() {
}
