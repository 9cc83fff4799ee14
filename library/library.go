// Package library lets ebipilot play a game on the stock engine: any v2 release, built with a plain go build.
//
// The game calls [Update] and [Capture], and reads its input through this package:
//
//	func (g *Game) Update() error {
//		if !library.Update() {
//			return ebiten.Termination
//		}
//		if library.IsKeyPressed(ebiten.KeySpace) {
//			g.jump()
//		}
//		return nil
//	}
//
//	func (g *Game) Draw(screen *ebiten.Image) {
//		g.world.Draw(screen)
//		library.Capture(screen)
//	}
//
// With the release build tag, on phones and consoles and in browsers, the package opens nothing, and each
// input function is the engine's own. So it is on the patched engine, which does all of this by itself.
package library

import "image"

// Update starts a tick, and must come first in the game's Update. It reports false when ebipilot has
// asked the game to exit, and the game should then return an error such as ebiten.Termination.
//
// Its first call opens the game's socket.
func Update() bool { return update() }

// Capture offers the picture for screenshots, and belongs at the end of the game's Draw. What is drawn
// after it is in no screenshot. While the game is paused, Capture does not return.
func Capture(screen image.Image) { capture(screen) }

// SetGame makes state paths start at game, as on the patched engine they start at what RunGame is given.
// Call it before the first [Update]. Without it, paths reach only exporters and package variables.
func SetGame(game any) { setGame(game) }
