package state

import (
	"errors"
	"reflect"
)

// ReadsText reports whether the condition asks for the text on the screen.
func (c *Condition) ReadsText() bool { return c.parsed.Calls("text") }

// ReadsSprites reports whether the condition asks for the sprites on the screen.
func (c *Condition) ReadsSprites() bool { return c.parsed.Calls("sprite") }

// callSprite says whether a sprite of some name is on the screen.
func (e *evaluator) callSprite(n *node) (value, error) {
	name, err := e.unobservedString(n.args[0], "a sprite's name")
	if err != nil {
		return value{}, err
	}
	game, ok := e.source.Root.(*Game)
	if !ok || game.ShowsSprite == nil {
		return value{}, errors.New("sprite needs a running game, as it looks at the screen")
	}
	return boolValue(game.ShowsSprite(name)), nil
}

// isEmbeddedFiles reports whether v is an embed.FS, in which a sprite's file may be. It goes by
// the name, as the package that games import must not bring in package embed.
func isEmbeddedFiles(v reflect.Value) bool {
	return v.Kind() == reflect.Struct && v.Type().PkgPath() == "embed" && v.Type().Name() == "FS"
}
