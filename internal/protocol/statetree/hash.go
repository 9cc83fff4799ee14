package statetree

// Hash stands for a whole state, and is far cheaper to make. It can be compared between processes
// of one binary. Equal states can have different hashes, so only the whole states can confirm a difference.
type Hash struct {
	// Game differs if a comparison of the whole states would find a change.
	Game uint64 `json:"game,string"`
	// Library differs if a library's internals do. If Game is the same, a comparison would only note that.
	Library uint64 `json:"library,string"`
	// Coverage describes the reading and not the game. It stays the same from tick to tick while the same
	// kinds of value are unread, and the same paths of a scope's Only lead somewhere.
	Coverage uint64 `json:"coverage,string"`
}
