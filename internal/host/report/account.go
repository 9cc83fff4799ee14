package report

import (
	"fmt"
	"path"
	"strconv"
	"strings"
)

// Account is what a search has seen, and what it has not.
type Account struct {
	// Screens has the lines of each screen. Two screens are the same if their lines differ only in numbers.
	Screens [][]string `json:"screens"`
	// Texts has one line of each kind, likewise.
	Texts []string `json:"texts"`
	// Functions counts the game's functions. It is 0 if the game has no coverage counters.
	Functions int        `json:"functions"`
	Unreached []Function `json:"unreached"`
	// Goal has what the values in the goal came to.
	Goal []GoalValue `json:"goal,omitempty"`
	// Map is nil unless the search followed a position.
	Map *Map `json:"map,omitempty"`
	// Report is the path of the page, if one was written.
	Report string `json:"report,omitempty"`
}

// Function is one of the game's.
type Function struct {
	Name string `json:"name"`
	// File is the package's import path, followed by the file's name.
	File string `json:"file"`
	Line int    `json:"line"`
}

func (f Function) String() string {
	return fmt.Sprintf("%s (%s:%d)", f.Name, path.Base(f.File), f.Line)
}

// GoalValue is all that one path or call in a goal was seen to be.
type GoalValue struct {
	Name string `json:"name"`
	// Range is set for a number or a length, and Values for anything else.
	Range  *Range   `json:"range,omitempty"`
	Values []string `json:"values,omitempty"`
}

func (v GoalValue) String() string {
	var seen []string
	if v.Range != nil {
		seen = append(seen, v.Range.String())
	}
	return v.Name + " was " + strings.Join(append(seen, v.Values...), " or ")
}

// Range is the numbers from one to another.
type Range struct {
	Min float64 `json:"min"`
	Max float64 `json:"max"`
}

func (r Range) String() string {
	if r.Min == r.Max {
		return formatNumber(r.Min)
	}
	return "from " + formatNumber(r.Min) + " to " + formatNumber(r.Max)
}

func formatNumber(n float64) string {
	const digits = 9
	return strconv.FormatFloat(n, 'g', digits, 64)
}

// Map is where the player has been.
type Map struct {
	// Position has the expressions for the coordinates, and Bounds the range that Visits covers of each.
	Position []string `json:"position"`
	Bounds   []Range  `json:"bounds"`
	Visits   Heat     `json:"visits"`
	// Cells counts those of the search's archive.
	Cells  int     `json:"cells"`
	Stages []Stage `json:"stages"`
}

// Extent says what the map covers, as in "x from 0 to 640, y from 0 to 480".
func (m Map) Extent() string {
	var parts []string
	for i, coordinate := range m.Position {
		parts = append(parts, coordinate+" "+m.Bounds[i].String())
	}
	return strings.Join(parts, ", ")
}

// Shape is the width over the height at which to show the map. Its tiles need not be square in the game's units.
// There is a limit to it, as the two coordinates may not be of one kind.
func (m Map) Shape() float64 {
	const mostOblong = 12
	if len(m.Bounds) < 2 || m.Bounds[1].Max <= m.Bounds[1].Min {
		return mostOblong
	}
	shape := (m.Bounds[0].Max - m.Bounds[0].Min) / (m.Bounds[1].Max - m.Bounds[1].Min)
	return min(max(shape, 1.0/mostOblong), mostOblong)
}

// Stage is a set of facts under which the player has been somewhere.
type Stage struct {
	// Facts has the values that differ from the game's first, as in "hasKey = true".
	Facts []string `json:"facts"`
	Cells int      `json:"cells"`
	// Ticks is how long the shortest known way to the stage is.
	Ticks int64 `json:"ticks"`
	// Visits covers the same bounds as the whole map's.
	Visits Heat `json:"-"`
}
