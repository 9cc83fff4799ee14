package agent

import (
	"github.com/ebipilot/ebipilot/internal/game/gameproc"
	"github.com/ebipilot/ebipilot/internal/game/loop"
)

// Any goroutine may call the functions in this file, also before RunGame.

// Headless reports whether the engine is to run without a window.
func Headless() bool { return gameproc.This().Config.Headless }

// Surfaceless reports whether a headless game is to render on EGL's surfaceless platform, and not
// with the driver that the engine would choose.
func Surfaceless() bool { return gameproc.This().Surfaceless() }

// Launched reports whether the game has an owner.
func Launched() bool { return gameproc.This().Launched() }

// Pinned returns what Agent.View last returned, or will return first.
func Pinned() View { return gameproc.This().Pinned() }

// WantsGPU reports whether the game must render on a GPU. Otherwise a headless
// game must render in software, whose pictures are the same on every machine.
func WantsGPU() bool { return gameproc.This().Config.GPU }

// IsSoftware reports whether an OpenGL renderer of this name runs on the CPU.
func IsSoftware(renderer string) bool { return loop.IsSoftware(renderer) }

// EngineIsUntested notes that the patches were not made for this engine. description is the
// fork's protocol.Untested as JSON. Call it while packages initialise.
func EngineIsUntested(description string) { gameproc.SetUntested(description) }
