package rpc

import (
	"encoding/json"
	"fmt"
	"image"
	"strconv"
	"strings"
)

// Point is a position in the game's logical pixels. In JSON it is "X,Y".
type Point struct{ X, Y int }

// String returns the point as "X,Y".
func (p Point) String() string { return fmt.Sprintf("%d,%d", p.X, p.Y) }

// MarshalJSON writes "X,Y".
func (p Point) MarshalJSON() ([]byte, error) { return json.Marshal(p.String()) }

// UnmarshalJSON reads "X,Y" or [X, Y].
func (p *Point) UnmarshalJSON(data []byte) error {
	n, err := parseNumbers(string(data))
	if err != nil || len(n) != 2 {
		return fmt.Errorf("a point is two whole numbers, as in 40,30; not %.40s", data)
	}
	*p = Point{X: int(n[0]), Y: int(n[1])}
	return nil
}

// Rect is a part of the screen, in the game's logical pixels. Parameters use it, and results
// use [Box].
type Rect struct{ X, Y, Width, Height int }

// String returns the rectangle as "X,Y,WIDTH,HEIGHT".
func (r Rect) String() string { return fmt.Sprintf("%d,%d,%d,%d", r.X, r.Y, r.Width, r.Height) }

// MarshalJSON writes "X,Y,WIDTH,HEIGHT".
func (r Rect) MarshalJSON() ([]byte, error) { return json.Marshal(r.String()) }

// UnmarshalJSON reads "X,Y,WIDTH,HEIGHT", "X,Y,WIDTHxHEIGHT" or a list of the four numbers.
// "X,Y" alone is one pixel.
func (r *Rect) UnmarshalJSON(data []byte) error {
	withCommas := strings.ReplaceAll(strings.ToLower(string(data)), "x", ",")
	n, err := parseNumbers(withCommas)
	if len(n) == 2 {
		n = append(n, 1, 1)
	}
	if err != nil || len(n) != 4 || n[2] < 1 || n[3] < 1 {
		return fmt.Errorf("a region is X,Y,WIDTH,HEIGHT with a positive size, as in 40,30,16,16; not %.40s", data)
	}
	*r = Rect{X: int(n[0]), Y: int(n[1]), Width: int(n[2]), Height: int(n[3])}
	return nil
}

// Bounds returns r as an [image.Rectangle], which is empty if r is nil.
func (r *Rect) Bounds() image.Rectangle {
	if r == nil {
		return image.Rectangle{}
	}
	return image.Rect(r.X, r.Y, r.X+r.Width, r.Y+r.Height)
}

// Rects is a list of rectangles.
type Rects []Rect

// UnmarshalJSON reads a list of what [Rect] reads, or one of those alone.
func (r *Rects) UnmarshalJSON(data []byte) error {
	var one Rect
	err := one.UnmarshalJSON(data)
	if err == nil {
		*r = Rects{one}
		return nil
	}
	if !strings.HasPrefix(string(data), "[") {
		return err
	}
	// The conversion keeps package json from calling this method again.
	return json.Unmarshal(data, (*[]Rect)(r))
}

// parseNumbers reads whole numbers with commas between them, from a JSON string or list.
func parseNumbers(text string) ([]int32, error) {
	list := "[" + strings.Trim(text, `"[]`) + "]"
	var numbers []int32
	err := json.Unmarshal([]byte(list), &numbers)
	return numbers, err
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

// maxSide is the longest side that a window may be given.
const maxSide = 8192

// Size is a width and a height.
type Size struct {
	Width  int `json:"width"`
	Height int `json:"height"`
}

// ParseSize reads a window's size, such as "800x600".
func ParseSize(text string) (Size, error) {
	widthText, heightText, _ := strings.Cut(strings.ToLower(text), "x")
	width, widthErr := strconv.Atoi(strings.TrimSpace(widthText))
	height, heightErr := strconv.Atoi(strings.TrimSpace(heightText))
	if widthErr != nil || heightErr != nil || min(width, height) < 1 || max(width, height) > maxSide {
		return Size{}, fmt.Errorf("a size is WIDTHxHEIGHT, each from 1 to %d, as in 800x600; not %q", maxSide, text)
	}
	return Size{Width: width, Height: height}, nil
}

// String returns the size as "WxH".
func (s Size) String() string { return fmt.Sprintf("%dx%d", s.Width, s.Height) }
