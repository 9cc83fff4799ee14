// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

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

// newPilotContext returns the agent's device, or nil if the game is to have the real one.
func newPilotContext(sampleRate int) context {
	openSpeaker := func(mix io.Reader, bufferSize int) (io.Closer, error) {
		return openPilotSpeaker(sampleRate, mix, bufferSize)
	}
	device := agent.NewSoundDevice(sampleRate, openSpeaker)
	if device == nil {
		return nil
	}
	return pilotContext{device: device}
}

func (c pilotContext) NewPlayer(source io.Reader) player {
	position := source.(*timeStream).position()
	return c.device.NewVoice(source, position)
}

func (pilotContext) Suspend() error { return nil }
func (pilotContext) Resume() error  { return nil }

// Err ends the game before its next Update if a source has failed. The engine looks at its
// players only in real time, by when any number of ticks may have run.
func (c pilotContext) Err() error {
	return c.device.Err()
}

// pilotSpeaker keeps a player of the real device, which would stop once it was unreachable.
type pilotSpeaker struct {
	player player
}

// openPilotSpeaker plays what the agent's device has mixed on the real device.
func openPilotSpeaker(sampleRate int, mix io.Reader, bufferSize int) (io.Closer, error) {
	device, ready, err := pilotRealContext(sampleRate)
	if err != nil {
		return nil, err
	}
	<-ready
	speaker := pilotSpeaker{player: device.NewPlayer(mix)}
	speaker.player.SetBufferSize(bufferSize)
	speaker.player.Play()
	return speaker, device.Err()
}

func (s pilotSpeaker) Close() error {
	s.player.Pause()
	return nil
}

// pilotReady reports whether the device is the agent's, which is ready at once.
func (c *Context) pilotReady() bool {
	return agent.HasSoundDevice()
}

// pilotPosition returns the position of a player on the agent's device. The engine's own
// figure would not repeat, as it is adjusted by the wall clock.
func (p *playerImpl) pilotPosition() (time.Duration, bool) {
	voice, ok := p.player.(*agent.Voice)
	if !ok {
		return 0, false
	}
	return voice.Position(), true
}

// pilotPoll tells the agent's device that the game is asking how far a player has got. The
// engine's own questions do not come this way, as they are asked in real time.
func (p *Player) pilotPoll() {
	p.p.m.Lock()
	voice, ok := p.p.player.(*agent.Voice)
	p.p.m.Unlock()
	if ok {
		voice.Poll()
	}
}
