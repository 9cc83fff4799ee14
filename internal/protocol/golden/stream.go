package golden

import "fmt"

// Stream says how far a game has come in its random numbers.
type Stream struct {
	Seed int64 `json:"seed"`
	// Drawn counts the numbers that main and the game's methods have drawn.
	Drawn uint64 `json:"drawn"`
}

// streamNote returns the line that says how a golden's stream differs from the present one. It is
// empty if they agree, or if either is unknown.
func streamNote(was, now *Stream) string {
	switch {
	case was == nil || now == nil:
		return ""
	case was.Drawn == 0 && now.Drawn == 0:
		return ""
	case was.Seed != now.Seed:
		return fmt.Sprintf("\nThe golden was made with seed %d, and this game has seed %d.", was.Seed, now.Seed)
	case was.Drawn != now.Drawn:
		const format = "\nThe random stream has moved: the count of numbers drawn was %d for the golden, and is %d now. " +
			"One more or fewer changes all that is random after it."
		return fmt.Sprintf(format, was.Drawn, now.Drawn)
	}
	return ""
}
