// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows) && !android && !ios && !nintendosdk && !playstation5

package audio

import (
	"io"
	"time"

	"github.com/ebipilot/ebipilot/rpc/agent"
)

// pilotContext is the agent's sound device, which plays by ticks.
type pilotContext struct {
	device *agent.SoundDevice
}

// newPilotContext returns nil if the game is to have the real device.
func newPilotContext(sampleRate int) context {
	device := agent.NewSoundDevice(sampleRate, func(mix io.Reader, bufferSize int) (io.Closer, error) {
		c, ready, err := pilotRealContext(sampleRate)
		if err != nil {
			return nil, err
		}
		<-ready
		p := c.NewPlayer(mix)
		p.SetBufferSize(bufferSize)
		p.Play()
		return pilotSpeaker{p}, c.Err()
	})
	if device == nil {
		return nil
	}
	return pilotContext{device}
}

// pilotSpeaker keeps the real player, which stops once it is unreachable.
type pilotSpeaker struct {
	player player
}

func (s pilotSpeaker) Close() error {
	s.player.Pause()
	return nil
}

func (c pilotContext) NewPlayer(r io.Reader) player {
	return c.device.NewVoice(r, r.(*timeStream).position())
}

func (pilotContext) Suspend() error { return nil }
func (pilotContext) Resume() error  { return nil }
func (pilotContext) Err() error     { return nil }

// pilotReady reports whether the device is the agent's, which is ready at once.
func (c *Context) pilotReady() bool {
	return agent.HasSoundDevice()
}

// pilotPosition returns a position that owes nothing to the wall clock.
func (p *playerImpl) pilotPosition() (time.Duration, bool) {
	if voice, ok := p.player.(*agent.Voice); ok {
		return voice.Position(), true
	}
	return 0, false
}
