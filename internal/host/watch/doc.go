// Package watch notices when the files of a game are saved, and reloads the game.
//
// A [Watcher] collects the changes in some folders. A [Target] tells which of those a game is made from: the go
// command lists its sources, and the game itself says which assets it has read and which files it has written.
// A [Reloader] puts the two together for a running game, and [Launch] is all of "launch --watch".
//
// Paths are compared with their links resolved, as the system reports a folder under only one of its names.
package watch
