// Package state reads and writes a game's values by path, turns them into JSON, and
// evaluates conditions over them. The syntax of paths and conditions is in
// internal/protocol/expr.
//
// It works by reflection and never calls the game's methods, so it sees unexported fields
// and a read has no side effects. Whatever touches a game's values must happen between
// ticks, on the goroutine that runs the game.
//
// Each group of files below builds on those before it, except that errors and the order of
// a map's entries use the JSON writer to show a value.
//
// Seeing a Go value:
//
//   - reflect.go: getting through pointers and at unexported fields, and surviving a fault.
//   - concurrent.go: using a map that one of the game's goroutines may be writing.
//   - pointee.go: the type behind an unsafe.Pointer.
//   - shape.go: the fields that a struct has, and their names.
//   - opaque.go: the structs that must not be looked into.
//   - standin.go: struct types that are made at run time.
//   - program.go, closure.go: what debug information adds, such as the variables of a func.
//   - world.go, world_libraries.go: the entities of donburi, ark and arche.
//   - origin.go: whether a value is the game's, or among a library's internals.
//   - maps.go: the keys of a map, and the order of its entries.
//   - children.go: the fields, elements or entries of a value, one by name or all in turn.
//   - value.go, number.go: a Go value as a nil, bool, number, string or composite.
//
// Following a path:
//
//   - path.go: Path.
//   - game.go, exporter.go: where a path can start: the game, a package or an exporter.
//   - resolve.go: from there to the value, and Query.
//   - selector.go: computed indexes, filters and [*].
//   - constants.go: the game's constants, by name and by value.
//   - suggest.go: the package variable or the constant that a wrong path may have meant.
//   - patherror.go: the error for a path that leads nowhere, and whether it may yet.
//
// Writing JSON:
//
//   - writer.go: the writer, with its limits and its "$" markers.
//   - snapshot.go: Snapshot and Sample, for one value.
//   - labels.go: the types and the constants' names that go beside the JSON.
//   - fold.go: what an overview leaves closed.
//   - whole.go: Whole, for comparing two runs.
//   - abridge.go: the short forms of what is not written out.
//   - internals.go: marking a library's internals in Whole.
//   - address.go: the integers that hold addresses, which Whole leaves out.
//   - zero.go: the parts of a large list that are all zero.
//   - digest.go: a checksum for what is too large or too deep to write out.
//   - unread.go: the values whose contents a comparison cannot read.
//
// Hashing what Whole would write:
//
//   - hashsum.go, hashword.go: the hash function, and the numbers that it takes eight bytes at a time.
//   - hashplan.go: what is worked out once for each type.
//   - hashobject.go: the values that may be shared, their numbers, and those that lie within others.
//   - hasher.go, hashtarget.go: the walk by those plans, and through pointers, interfaces and funcs.
//   - hashmap.go: maps, whatever the order of their entries.
//   - hashscope.go, hashmask.go: the places that a scope names, and leaving out the ignored ones.
//   - hash.go: Hash.
//
// Checking a condition:
//
//   - condition.go: Condition, Check and Verdict.
//   - node.go: the tree that is evaluated.
//   - eval.go: paths, operators and custom commands.
//   - functions.go: len, any, event and the other functions.
//   - typename.go: the function type, and the ways to spell a type.
//   - expression.go: expressions in place of a coordinate or of a value to set.
//
// Searching:
//
//   - search.go, find.go: the walk over all values, and Find and EachOpaque, which use it.
//   - survey.go: Survey, which lists the small values for explore.
//   - selection.go, stats.go: Select, which filters a list or a map and can sum it up.
//   - entities.go: SelectEntities, and the function entities.
//   - route.go: Route, which finds the memory that a watchpoint on a path must watch.
//
// Changing a value:
//
//   - edit.go: Set, Append and Delete.
//   - editor.go: reaching the place to change, and putting off the writes.
//   - editeach.go: reaching each of the places that a computed path names.
//   - assign.go, scalar.go: fitting a JSON value into a Go value.
package state
