// Package registry keeps what a game offers through the root package: its custom commands,
// its state exporters and the events that it emits. The game puts them in, and the agent
// and package state take them out.
//
// There is one registry for the process. Any goroutine may use it.
package registry
