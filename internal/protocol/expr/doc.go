// Package expr is the syntax of state paths and conditions. It parses, checks and prints
// them, so that a front end can refuse a malformed one before any game is asked. The
// package internal/game/state evaluates them against a game.
//
// The files are:
//
//   - path.go: Path, and how it is printed.
//   - scan.go: reading the names, indexes and quoted strings of a path.
//   - selector.go: the segments that are computed: indexes, filters and [*].
//   - expression.go: expressions that stand in place of a number.
//   - condition.go: Condition, and the tree of Nodes that it is parsed into.
//   - parser.go: conditions that are Go expressions, with their operators and functions.
//   - prefixed.go: conditions that start with "state:" or "custom:".
//   - literal.go: numbers and JSON values.
//
// Nothing changes a Path or a Condition once it is parsed, so any goroutine may use one.
package expr
