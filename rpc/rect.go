package rpc

import (
	"encoding/json"
	"fmt"
	"image"
	"strings"
)

// Rect is a part of the screen, in the game's logical pixels.
type Rect struct{ X, Y, Width, Height int }

// String returns the rectangle as "X,Y,WIDTH,HEIGHT".
func (r Rect) String() string { return fmt.Sprintf("%d,%d,%d,%d", r.X, r.Y, r.Width, r.Height) }

// MarshalJSON writes "X,Y,WIDTH,HEIGHT".
func (r Rect) MarshalJSON() ([]byte, error) { return json.Marshal(r.String()) }

// UnmarshalJSON reads "X,Y,WIDTH,HEIGHT", "X,Y,WIDTHxHEIGHT" or a list of the
// four. A point alone is one pixel.
func (r *Rect) UnmarshalJSON(data []byte) error {
	var n []int32
	list := strings.ReplaceAll(strings.ToLower(strings.Trim(string(data), `"[]`)), "x", ",")
	err := json.Unmarshal([]byte("["+list+"]"), &n)
	if len(n) == 2 {
		n = append(n, 1, 1)
	}
	if err != nil || len(n) != 4 || n[2] < 1 || n[3] < 1 {
		return fmt.Errorf("a region is X,Y,WIDTH,HEIGHT with a positive size, as in 40,30,16,16; not %.40s", data)
	}
	*r = Rect{int(n[0]), int(n[1]), int(n[2]), int(n[3])}
	return nil
}

// Bounds returns r as package image has it. Nil is empty.
func (r *Rect) Bounds() image.Rectangle {
	if r == nil {
		return image.Rectangle{}
	}
	return image.Rect(r.X, r.Y, r.X+r.Width, r.Y+r.Height)
}

// Rects is a list of rectangles.
type Rects []Rect

// UnmarshalJSON reads a list of what [Rect] reads, or one alone.
func (r *Rects) UnmarshalJSON(data []byte) error {
	var one Rect
	if one.UnmarshalJSON(data) == nil {
		*r = Rects{one}
		return nil
	}
	if !strings.HasPrefix(string(data), "[") {
		return one.UnmarshalJSON(data)
	}
	return json.Unmarshal(data, (*[]Rect)(r))
}

// Box is where something is on the screen, in a result.
type Box struct {
	X      int `json:"x"`
	Y      int `json:"y"`
	Width  int `json:"width"`
	Height int `json:"height"`
}

// String returns the box as "WxH at X,Y".
func (b Box) String() string { return fmt.Sprintf("%dx%d at %d,%d", b.Width, b.Height, b.X, b.Y) }

// checkRects is for parameters made in Go, where an empty region would mean the whole screen.
func checkRects(region *Rect, masks ...Rect) error {
	if region != nil {
		masks = append([]Rect{*region}, masks...)
	}
	for _, r := range masks {
		if r.Width < 1 || r.Height < 1 {
			return fmt.Errorf("the region %v is empty", r)
		}
	}
	return nil
}
