package journal

// Locator names something on the screen by one of Text, Sprite and Image.
type Locator struct {
	Text   string `json:"text,omitempty"`
	Sprite string `json:"sprite,omitempty"`
	// Image is the absolute path of a PNG file.
	Image string `json:"image,omitempty"`
	// Nth picks one of several matches, counting from 1. With 0 there must be just one.
	Nth int `json:"nth,omitempty"`
	// Force accepts a match that is covered or moving.
	Force bool `json:"force,omitempty"`
}

// Aim says that an input landed on what a locator finds, so that a recording can have the
// locator in place of the position.
type Aim struct {
	Locator
	// Ago is how many ticks before its entry's the locator was looked up.
	Ago int64 `json:"ago,omitempty"`
	// X and Y are where the input landed, which is DX and DY from the middle of the target.
	X  int `json:"x"`
	Y  int `json:"y"`
	DX int `json:"dx,omitempty"`
	DY int `json:"dy,omitempty"`
	// Button is the mouse button that was worked, if any.
	Button string `json:"button,omitempty"`
	// Finger is set for a touch.
	Finger *int `json:"finger,omitempty"`
	// Real is true for a person's click, whose button went down on the very next tick. A
	// command's goes down a tick later.
	Real bool `json:"real,omitempty"`
	// Still is true if the target was seen to stand still, so that a step that waits for
	// that would run no more ticks.
	Still bool `json:"still,omitempty"`
}
