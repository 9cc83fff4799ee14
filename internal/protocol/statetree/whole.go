package statetree

import "strconv"

// A whole state is what a game writes for comparing two runs: an object with a member for each
// root. These name the markers in it that a comparison must understand.
const (
	// LibraryMarker holds a value that is among a library's internals.
	LibraryMarker = "$library"
	// GameMarker holds a value of the game's that lies among those.
	GameMarker = "$game"
	// SameMarker stands for a value that has been written before, and has that place's Label.
	SameMarker = "$same"
	// ChecksumMarker stands for a value that is too large to write out.
	ChecksumMarker = "$checksum"
	// RestMarker stands for the end of a list or a map that is too large to write out.
	RestMarker = "$rest"
	// BulkMarker stands for a library's long string or list of numbers. Unlike the two before it,
	// it cannot have a value of the game's in it.
	BulkMarker = "$bulk"
	// MapMember is the last member of an object that is a map, in a state that is for another build.
	MapMember = "$map"
)

// Label is a hash of the path to a place in a whole state, so it does not depend on what comes
// before that place. The zero Label is the whole state's.
type Label uint64

// Child returns the label of a member or an element.
func (l Label) Child(segment string) Label {
	const multiplier = 0x9e3779b97f4a7c15 // This is 2⁶⁴ divided by the golden ratio.
	// The added bit is in no byte, so it separates the segments.
	l = (l ^ l>>32 ^ 1<<8) * multiplier
	for i := range len(segment) {
		l = (l ^ l>>32 ^ Label(segment[i])) * multiplier
	}
	return l
}

// String returns the label as a SameMarker has it.
func (l Label) String() string { return strconv.FormatUint(uint64(l), 36) }

// ParseLabel is the inverse of String.
func ParseLabel(text string) (Label, bool) {
	n, err := strconv.ParseUint(text, 36, 64)
	return Label(n), err == nil
}
