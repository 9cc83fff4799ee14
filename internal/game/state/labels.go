package state

import "reflect"

// Labels collects, by path, what the JSON of a value does not say. It is kept apart from the JSON,
// so that a program that reads that still finds a number where the game has one.
type Labels struct {
	// Types has the type of each value that an interface holds, unless JSON shows as much.
	Types map[string]string
	// Constants has the name of each number that is one of the game's constants.
	Constants map[string]string

	game *Game
}

// NewLabels returns empty labels for a game's values.
func NewLabels(game *Game) *Labels {
	return &Labels{Types: map[string]string{}, Constants: map[string]string{}, game: game}
}

// note labels the unwrapped value at a path. It does nothing if l is nil.
func (l *Labels) note(at Path, v reflect.Value, behindInterface bool) {
	if l == nil || !v.IsValid() {
		return
	}
	// The marker for an opaque value has its type.
	if behindInterface && packageOf(v.Type()) != "" && !isOpaque(v) && v.Type() != pairType {
		l.Types[at.String()] = typeName(v.Type())
	}
	if name := l.game.constantName(v); name != "" {
		l.Constants[at.String()] = name
	}
}
