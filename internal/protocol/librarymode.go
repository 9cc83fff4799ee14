package protocol

// LibraryModule is the module through which a game on the stock engine calls the agent.
const LibraryModule = Module + "/library"

// NeedsPatch words the refusal of something that a game in library mode cannot do.
func NeedsPatch(what string) string {
	return what + " needs the patched engine, and this game is in library mode; " +
		`give "ebipilot launch" its package, with --engine if ebipilot has no patches for its own`
}
