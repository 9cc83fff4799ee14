//go:build ignore_but_require

// Package peers is the programs that the benchmark builds with the stock engine.
// This file keeps what the engine's examples need in go.mod.
package peers

import (
	_ "github.com/hajimehoshi/ebiten/v2/audio/vorbis"
	_ "github.com/hajimehoshi/ebiten/v2/text/v2"
)
