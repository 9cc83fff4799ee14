package state

import "errors"

// ReadsSounds reports whether the condition asks for the sounds that are played.
func (c *Condition) ReadsSounds() bool { return c.parsed.Calls("sound") }

// listen starts listening at the condition's first check, even if that does not come to a call of sound.
func (c *Condition) listen(game *Game) {
	if c.checked {
		return
	}
	c.checked = true
	if game != nil && game.Listen != nil && c.ReadsSounds() {
		c.hears = game.Listen()
	}
}

// callSound says whether a sound of some name is playing, or has started since the first check.
func (e *evaluator) callSound(n *node) (value, error) {
	name, err := e.unobservedString(n.args[0], "a sound's name")
	switch {
	case err != nil:
		return value{}, err
	case name == "":
		return value{}, errors.New("sound needs a name that is not empty")
	case e.hears == nil:
		return value{}, errors.New("sound needs a game that was launched or is headless, as only that has its sound read")
	}
	return boolValue(e.hears(name)), nil
}
