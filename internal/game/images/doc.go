// Package images has what the agent does with the engine's images above the atlases, where
// a call means the same in every run. It hashes what is drawn on them, discards draws that
// nobody will see, counts what a tick draws, and spots the images that a game makes anew in every frame.
//
// What the images show, their text and their sprites, is the business of package scene.
package images
