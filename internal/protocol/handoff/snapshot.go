package handoff

// A game offers a snapshot on a new connection to its owner's socket:
//
//  1. The game sends an Event of the stage Offering, and the owner answers with one byte.
//  2. The game forks, and the snapshot sends its pid. If the game cannot fork, it hangs up.
//  3. For each copy that it wants, the owner sends a Restore, and the copy sends its pid.
//
// A pid is 8 bytes in the machine's own order. The snapshot ends when the owner hangs up.

// EnvSnapshots turns snapshots off if it is 0 for the owner or the game.
const EnvSnapshots = "EBIPILOT_SNAPSHOTS"

// Offering is the stage of the one event on a snapshot's connection. It comes with Snapshot.
const Offering Stage = "snapshot"

// RestoreSize is the size of a Restore on the wire: its JSON, and then zero bytes.
const RestoreSize = 64 << 10

// Position is a point in a game's input.
type Position struct {
	Tick int64 `json:"tick"`
	// Inputs counts the journal's entries up to there that act on the game, and Digest is their hash.
	Inputs int    `json:"inputs"`
	Digest uint64 `json:"digest,string"`
}

// Snapshot describes a snapshot that is about to be taken.
type Snapshot struct {
	Position
	// Checkpoint names the checkpoint that it is for, if it is for one.
	Checkpoint string `json:"checkpoint,omitempty"`
	// Files is the folder, which the owner is to remove, with the files that the game had changed. It may not exist.
	Files string `json:"files"`
}

// Restore tells a restored copy what a new process finds in its environment.
type Restore struct {
	Config Config `json:"config"`
	// View and Backups are as EnvView and EnvBackups.
	View    string   `json:"view"`
	Backups []string `json:"backups"`
	// HomeInUse is set if another process has the real home folder, so that the copy must keep its own in View.
	HomeInUse bool `json:"home_in_use,omitempty"`
}
