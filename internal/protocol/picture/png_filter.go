package picture

import "encoding/binary"

// filter is a way to predict each byte of a PNG's row from its neighbours. The row stores the difference.
type filter uint8

const (
	filterNone filter = iota
	filterSub
	filterUp
	filterAverage
	filterPaeth
)

// predict returns the guess for a byte, given the same byte of the pixels to its left, above, and above left.
func (f filter) predict(left, up, corner byte) byte {
	switch f {
	case filterSub:
		return left
	case filterUp:
		return up
	case filterAverage:
		return byte((int(left) + int(up)) / 2)
	case filterPaeth:
		return paeth(int(left), int(up), int(corner))
	default:
		return 0
	}
}

// paeth returns the neighbour that is nearest to left + up - corner. Ties go in the order of the arguments.
func paeth(left, up, corner int) byte {
	estimate := left + up - corner
	toLeft := max(estimate-left, left-estimate)
	toUp := max(estimate-up, up-estimate)
	toCorner := max(estimate-corner, corner-estimate)
	switch {
	case toLeft <= toUp && toLeft <= toCorner:
		return byte(left)
	case toUp <= toCorner:
		return byte(up)
	default:
		return byte(corner)
	}
}

// undo turns a stored row into its bytes. above is the row before it, and step the size of a pixel.
func (f filter) undo(row, above []byte, step int) {
	for i := range step {
		row[i] += f.predict(0, above[i], 0)
	}
	for i := step; i < len(row); i++ {
		row[i] += f.predict(row[i-step], above[i], above[i-step])
	}
}

// apply is the reverse of undo, and writes to stored. It returns the size of the differences, as a
// guess at how badly they will compress. It gives up once that reaches limit.
func (f filter) apply(stored, row, above []byte, step, limit int) (cost int) {
	for i := range step {
		stored[i] = row[i] - f.predict(0, above[i], 0)
	}
	// These two filters are all that a live picture gets, so they go a word at a time.
	var done int
	switch f {
	case filterUp:
		done, cost = subtractWords(stored[step:], row[step:], above[step:], limit)
	case filterSub:
		done, cost = subtractWords(stored[step:], row[step:], row, limit)
	case filterNone, filterAverage, filterPaeth:
	}
	for i := step + done; i < len(row) && cost < limit; i++ {
		stored[i] = row[i] - f.predict(row[i-step], above[i], above[i-step])
		difference := int(int8(stored[i]))
		cost += max(difference, -difference)
	}
	return cost
}

// subtractWords is apply for a row's whole words of eight bytes, given the guess for each byte.
// It also returns how many bytes it has done.
func subtractWords(stored, row, guesses []byte, limit int) (done, cost int) {
	const (
		wordSize = 8
		highBits = 0x8080808080808080
		lowBytes = 0x00ff00ff00ff00ff
	)
	for ; done+wordSize <= len(row) && cost < limit; done += wordSize {
		actual := binary.LittleEndian.Uint64(row[done:])
		guess := binary.LittleEndian.Uint64(guesses[done:])
		// With the high bits worked out apart, no byte borrows from the next.
		differences := ((actual | highBits) - (guess &^ highBits)) ^ ((actual ^ ^guess) & highBits)
		binary.LittleEndian.PutUint64(stored[done:], differences)

		signs := (differences & highBits) >> 7
		sizes := (differences ^ (signs * 0xff)) + signs
		pairs := (sizes & lowBytes) + ((sizes >> 8) & lowBytes)
		// The product's top 16 bits are the sum of the four pairs.
		cost += int((pairs * 0x0001000100010001) >> 48)
	}
	return done, cost
}
