// Package session is the one way in which ebipilot drives a game. The command, the MCP
// server, the testkit, the suite and explore all use it, so what one of them can do, all can.
//
// [Build] turns [Options] into a [Built] game, which can be launched any number of times, or
// verified. [Built.Launch] and [Attach] give a [Session], which runs verbs and scripts on
// the game whatever has become of its process, and is then closed.
//
// Every error is an *rpc.Error.
package session
