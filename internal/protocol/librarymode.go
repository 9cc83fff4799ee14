package protocol

// LibraryModule is the module through which a game on the stock engine calls the agent.
const LibraryModule = Module + "/library"
