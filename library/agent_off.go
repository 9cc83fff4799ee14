//go:build release || !(darwin || linux || windows) || android || ios || nintendosdk || playstation5

package library

import "image"

func update() bool { return true }

func capture(image.Image) {}

func setGame(any) {}
