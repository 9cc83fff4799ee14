package probe

// Tracking says what a Play is to report of where the player goes. A search first asks for
// Numbers, to find the position; then for a Position alone, to learn its scale; and then gives a CellSize.
type Tracking struct {
	// Restart makes the game forget what it has reported, so that all of its values count as changed.
	Restart bool
	// Numbers asks for Result.Numbers.
	Numbers bool
	// Position has expressions for x and, unless there is only one, y.
	Position []string
	// CellSize, if it is set, asks for Result.Visits in place of Result.Trail.
	CellSize *Point
}

// With returns a Play that tracks what t says.
func (p Play) With(t Tracking) Play {
	p.Restart = t.Restart
	p.Numbers = t.Numbers
	p.Position = t.Position
	if t.CellSize != nil {
		p.CellWidth = t.CellSize.X
		p.CellHeight = t.CellSize.Y
	}
	return p
}

// Tracking returns what With was given.
func (p Play) Tracking() Tracking {
	t := Tracking{Restart: p.Restart, Numbers: p.Numbers, Position: p.Position}
	if p.CellWidth > 0 && p.CellHeight > 0 {
		t.CellSize = &Point{X: p.CellWidth, Y: p.CellHeight}
	}
	return t
}

// Point is a position or a size, in the game's own units.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Footprint is a position that the player came to at a tick.
type Footprint struct {
	Point
	Tick int64 `json:"tick"`
}

// Square is where the player is, roughly.
type Square struct {
	// Column and Row are the position divided by Tracking.CellSize, and rounded down.
	Column int `json:"column"`
	Row    int `json:"row"`
	// Airborne is set while the speed along y is changing, as it does in a jump or a fall.
	// Standing on a ledge is not the same as flying past it.
	Airborne bool `json:"airborne,omitempty"`
}

// Distance returns how many squares apart two are, along the axis on which that is more.
func (s Square) Distance(other Square) int {
	return max(s.Column-other.Column, other.Column-s.Column, s.Row-other.Row, other.Row-s.Row)
}

// Visit is a tick at which the player was in a new square, or the game's small values were found to have changed.
type Visit struct {
	Square
	Tick int64 `json:"tick"`
	// Changes has the integers, booleans, strings, lengths and types that differ from the last visit's.
	Changes []Change `json:"changes,omitempty"`
}

// Change is the new value at a path.
type Change struct {
	Path string `json:"path"`
	// Value is empty if the path is gone, or has changed so often that it is no longer reported.
	Value string `json:"value,omitempty"`
}

// Number is the number at a path.
type Number struct {
	Path  string  `json:"path"`
	Value float64 `json:"value"`
}
