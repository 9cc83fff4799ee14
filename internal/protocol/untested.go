package protocol

// These are names of parts of the patches that the agent's own behaviour depends on.
const (
	// AudioPart gives a game the virtual sound device.
	AudioPart = "audio"
	// ExplorePart is the hooks that tell explore which controls a game reads.
	ExplorePart = "explore"
)

// Untested describes a fork whose patches were not made for its engine. The fork holds it as JSON.
type Untested struct {
	// Patches is the minor that they were made for, such as "v2.10".
	Patches string `json:"patches"`
	// LeftOut has the parts of them that do not fit.
	LeftOut []Part `json:"left_out,omitempty"`
}

// Part is a part of the patches that a game can be played without.
type Part struct {
	// Name is ExplorePart, or the folder of one of the engine's packages.
	Name string `json:"name"`
	// Loss says what a game loses without the part.
	Loss string `json:"loss"`
}
