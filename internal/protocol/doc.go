// Package protocol identifies this copy of ebipilot. The packages below it are
// what a game and the programs that drive it must agree on: the verbs, the launch
// options, the wire, the journal, key names and pictures.
//
// All of them are linked into games, so they use only the standard library and
// keep to Go 1.22.
package protocol
