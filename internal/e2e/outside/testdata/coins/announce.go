package main

import (
	"fmt"

	"github.com/hajimehoshi/ebiten/v2/audio"
)

const sampleRate = 44100

// announce logs a score, and plays a sound. A run with no score has no audio context.
func announce(score int) {
	fmt.Println("<b>scored</b>", score)
	if audio.CurrentContext() == nil {
		audio.NewContext(sampleRate)
	}
	audio.CurrentContext().NewPlayerFromBytes(make([]byte, sampleRate)).Play()
}
