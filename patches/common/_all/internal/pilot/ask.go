// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package pilot

// Device is a kind of input that a game may ask about, by the agent's name for it.
type Device string

// These are the devices that ask_hooks.txt names.
const (
	Key       Device = "key"
	Button    Device = "button"
	Cursor    Device = "cursor"
	Wheel     Device = "wheel"
	Chars     Device = "chars"
	Touch     Device = "touch"
	Pad       Device = "pad"
	PadButton Device = "pad button"
	PadAxis   Device = "pad axis"
	RawButton Device = "raw button"
	RawAxis   Device = "raw axis"
)

// Any is the index that stands for all of a device's controls.
const Any = -1
