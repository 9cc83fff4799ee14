package probe

import (
	"image"
	"math/bits"
)

// Hit is a block of code with a level, which says roughly how often the block has run:
// 1, 2, 3, 4 to 5, 6 to 7, 8 to 11, 12 to 15, 16 to 31, 32 to 127, or more. It is the
// same in every run of one build.
type Hit uint64

const levelBits = 4

// HitOf returns the hit for a block and a level, which counts from 0.
func HitOf(block uint64, level uint8) Hit { return Hit(block<<levelBits | uint64(level)) }

// Block returns what the hits of one block have in common.
func (h Hit) Block() uint64 { return uint64(h) >> levelBits }

// Device is a kind of input. The patches know these by their names.
type Device string

// The devices.
const (
	Key       Device = "key"
	Button    Device = "button"
	Cursor    Device = "cursor"
	Wheel     Device = "wheel"
	Chars     Device = "chars"
	Touch     Device = "touch"
	Pad       Device = "pad"
	PadButton Device = "pad button"
	PadAxis   Device = "pad axis"
	RawButton Device = "raw button"
	RawAxis   Device = "raw axis"
)

// Any is the index of a question about all of a device's controls.
const Any = -1

// Question is one control that the game has looked at.
type Question struct {
	Device Device `json:"device"`
	Index  int    `json:"index,omitempty"`
}

// Place is roughly how large something was drawn, and where.
type Place uint32

// cellsPerSide is how finely a Place divides the screen.
const cellsPerSide = 48

// PlaceOf returns the Place of a box on a screen of the given size.
func PlaceOf(box image.Rectangle, screen image.Point) Place {
	width := bits.Len(uint(box.Dx()))
	height := bits.Len(uint(box.Dy()))
	middle := box.Min.Add(box.Max).Div(2)
	column := cellOf(middle.X, screen.X)
	row := cellOf(middle.Y, screen.Y)
	return Place(width<<24 | height<<16 | column<<8 | row)
}

// cellOf numbers the cells along one side from 1. What lies off the screen shares one
// more cell at either end.
func cellOf(position, side int) int {
	cell := position * cellsPerSide / max(side, 1)
	return min(max(cell, -1), cellsPerSide) + 1
}

// Peak is the furthest that a number went in one direction.
type Peak struct {
	Name string `json:"name"`
	// Low is set for the lowest value, which Height then has negated.
	Low    bool    `json:"low,omitempty"`
	Height float64 `json:"height"`
	Tick   int64   `json:"tick"`
	// Holds is set if the number still has that value.
	Holds bool `json:"holds,omitempty"`
}
