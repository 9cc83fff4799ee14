//go:build since29

package main

import (
	"bytes"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/audio"
)

func init() {
	extras = append(extras, (*game).planSince29)
	timeChecks = append(timeChecks, checkStaleValues)
}

func (g *game) planSince29() {
	note("Tick before RunGame", ebiten.Tick())
	var tick int64
	g.do(func() { tick = ebiten.Tick() })
	g.do(func() { note("ticks between Updates", ebiten.Tick()-tick) })

	second := silence(time.Second)
	size := int64(len(second))
	note("ResampleReader", lengthOf(audio.ResampleReader(bytes.NewReader(second), size, sampleRate, sampleRate/2)))
	note("ResampleReaderF32", lengthOf(audio.ResampleReaderF32(bytes.NewReader(second), size, sampleRate, sampleRate/2)))
}

// checkStaleValues needs the timers of Go 1.23, which a game gets with this engine's go line.
func checkStaleValues(fact noter) {
	stopped := time.NewTimer(soon)
	reset := time.NewTimer(soon)
	ticker := time.NewTicker(soon)
	time.Sleep(2 * soon)
	fact("Stop of a due timer", stopped.Stop(), isReady(stopped.C))
	fact("Reset of a due timer", reset.Reset(never), isReady(reset.C))
	ticker.Stop()
	fact("Stop of a due ticker", isReady(ticker.C))
}
