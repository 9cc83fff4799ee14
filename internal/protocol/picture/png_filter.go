package picture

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
	for i := step; i < len(row) && cost < limit; i++ {
		stored[i] = row[i] - f.predict(row[i-step], above[i], above[i-step])
		difference := int(int8(stored[i]))
		cost += max(difference, -difference)
	}
	return cost
}
