package protocol

import (
	"slices"
	"strings"
)

// GameSide is the import path under which the code that runs only inside a game lies.
const GameSide = Module + "/internal/game"

// AgentPackages lists the import paths at or below which code in a game is ebipilot's
// own. It is the one place that tells the agent from the game.
var AgentPackages = []string{
	GameSide,
	Module + "/internal/protocol",
	Module + "/rpc",
	Module + "/state",
	// A module that release 0.3.0 patched has its agent here.
	Module + "/internal/ingame",
}

// standardRoots has the first element of each of the standard library's import paths,
// and the name that a traceback gives a panic. Looking for a dot would not do, as a
// game's module path may have none.
var standardRoots = strings.Fields(`archive bufio bytes cmp compress container context crypto database debug
	embed encoding errors expvar flag fmt go hash html image index internal io iter log maps math mime net
	os panic path plugin reflect regexp runtime slices sort strconv strings sync syscall testing text time
	unicode unique weak`)

// Within reports whether a package, or a function as a traceback names it, is at or
// below an import path.
func Within(name, importPath string) bool {
	rest, found := strings.CutPrefix(name, importPath)
	return found && (rest == "" || rest[0] == '/' || rest[0] == '.')
}

// IsGameCode reports whether a function, as a traceback names it, belongs to the game
// or one of its libraries: not to the standard library, the engine or ebipilot.
func IsGameCode(function string) bool {
	if Within(function, EngineModule) || Within(function, Module) {
		return strings.Contains(function, "/examples/")
	}
	root, _, nested := strings.Cut(function, "/")
	if !nested {
		root, _, _ = strings.Cut(root, ".")
	}
	return !slices.Contains(standardRoots, root)
}
