package rpc

import (
	"fmt"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
)

// Audio lists the game's audio players, and measures or saves what they played. It needs a game
// that was launched or is headless, as any other uses the real sound device.
type Audio struct {
	returns[AudioResult]
	Output string `json:"output" tool:"-" short:"o" help:"a WAV file to write what was played to"`
	Since  int64  `json:"since" min:"0" help:"measure and write only what was played at this tick or later"`
}

// AudioResult has the game's audio players, and the levels of the sound since FromTick.
type AudioResult struct {
	Reply
	Players []AudioPlayer `json:"players"`
	// SampleRate is 0 if the game has made no audio context.
	SampleRate int `json:"sample_rate"`
	// FromTick and Seconds are where the sound that was measured starts, and its length.
	FromTick int64   `json:"from_tick"`
	Seconds  float64 `json:"seconds"`
	// Peak and RMS are fractions of full scale.
	Peak float64 `json:"peak"`
	RMS  float64 `json:"rms"`
	// Path is the WAV file, if one was asked for.
	Path string `json:"path,omitempty"`
}

// AudioPlayer is a player that is playing, or is one of the last 100 to have stopped.
type AudioPlayer struct {
	// ID counts players, from 1, in the order that they were first played.
	ID      int  `json:"id"`
	Playing bool `json:"playing"`
	// Position is in seconds.
	Position float64 `json:"position"`
	Volume   float64 `json:"volume"`
	// StartedTick is the tick in which Play last started the player, or 0 if that was before the
	// first Update.
	StartedTick int64 `json:"started_tick"`
	// Name is the shortest state path of the player or of what it plays, if there is one.
	Name string `json:"name,omitempty"`
	// File is the file that it plays, if that is known.
	File string `json:"file,omitempty"`
}

func init() {
	catalog.Declare(catalog.Spec[Audio, AudioResult]{
		Doc: catalog.Doc{
			Name:    "audio",
			Group:   catalog.GroupObserve,
			Summary: "List the audio players, and measure or save their sound",
			Help: "A launched game plays on a virtual device, one tick's worth of sound each tick. The last five\n" +
				"minutes of it are kept, and the last 100 players that have stopped are still listed.",
			Example: "ebipilot audio\n" +
				"ebipilot audio --since 600 --output jump.wav",
		},
		Traits:  catalog.Traits{ReadOnly: true, Tool: true},
		Prepare: func(p *Audio) error { return makeAbsolute(&p.Output) },
		Text:    audioText,
	})
}

func audioText(_ Audio, r AudioResult) string {
	if r.SampleRate == 0 {
		return "OK: the game has made no audio context"
	}
	levels := fmt.Sprintf("peak %.4f, RMS %.4f", r.Peak, r.RMS)
	lines := []string{fmt.Sprintf("OK: %.3fs of sound from tick %d, %s", r.Seconds, r.FromTick, levels)}
	for _, player := range r.Players {
		lines = append(lines, playerText(player))
	}
	if r.Path != "" {
		lines = append(lines, "OK: audio saved to "+r.Path)
	}
	return strings.Join(lines, "\n")
}

func playerText(p AudioPlayer) string {
	state := "stopped"
	if p.Playing {
		state = "playing"
	}
	const format = "player %d: %s at %.3fs, volume %.2f, started at tick %d"
	text := fmt.Sprintf(format, p.ID, state, p.Position, p.Volume, p.StartedTick)
	if p.Name != "" {
		text += ", " + p.Name
	}
	if p.File != "" {
		text += " (" + p.File + ")"
	}
	return text
}
