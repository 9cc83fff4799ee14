// Package history is what is known of a launched game's past, and what is done with it.
//
// The game writes its input to a journal, and its owner keeps a [Log] of how it was launched
// and of its checkpoints. From those files this package finds where a game is now ([Look]),
// plays its run again in a hidden process ([Run]), and writes it as a script ([Recording]).
package history
