// This module requires nothing, so that it never moves a game's engine. The game's own go.mod names
// the engine and github.com/ebipilot/ebipilot, which must be of the same commit as this module.
module github.com/ebipilot/ebipilot/library

go 1.22
