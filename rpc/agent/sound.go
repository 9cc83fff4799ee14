package agent

import (
	"github.com/ebipilot/ebipilot/internal/game/gameproc"
	"github.com/ebipilot/ebipilot/internal/game/sound"
)

// SoundDevice is a sound card that plays by ticks.
type SoundDevice = sound.Device

// Voice is one player on a SoundDevice.
type Voice = sound.Voice

// HasSoundDevice reports whether the game's sound goes to a SoundDevice, as it
// does when the agent sets the pace from the start.
func HasSoundDevice() bool { return gameproc.This().HasSoundDevice() }

// NewSoundDevice returns the game's device, or nil if it is to have the real one.
func NewSoundDevice(sampleRate int, open sound.OpenSpeaker) *SoundDevice {
	return gameproc.This().NewSoundDevice(sampleRate, open)
}
