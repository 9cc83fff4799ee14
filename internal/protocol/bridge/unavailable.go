package bridge

import "github.com/ebipilot/ebipilot/rpc"

// Feature is something that only a native game has.
type Feature struct {
	// name is what status calls it.
	name string
	// refusal says that a browser lacks it, and why.
	refusal string
}

// What cannot work in a browser.
var (
	Variables = Feature{"package variables, constants and closures' variables",
		"package variables cannot be read in a browser, as a wasm program has no debug information"}
	Snapshots   = Feature{"snapshots", "a browser's page cannot be forked"}
	Writes      = Feature{"the line that wrote a value", "writes cannot be caught in a browser"}
	StallStacks = Feature{"the stack of a busy loop", "a browser gives no stack of a page that is busy"}
	CPUProfiles = Feature{"CPU profiles", "Go makes no CPU profile in a browser"}
	Allocations = Feature{"budgets of allocations", "allocations cannot be counted in a browser"}
	Coverage    = Feature{"coverage, explore and compare", "coverage cannot be counted in a browser"}
	Races       = Feature{"the race detector", "Go has no race detector for a browser"}
	MP4         = Feature{"MP4 videos", "a game in a browser cannot run ffmpeg for an MP4; write a .gif"}
	Clipboard   = Feature{"the virtual clipboard", "a game in a browser has no virtual clipboard"}
)

var features = []Feature{
	Variables, Snapshots, Writes, StallStacks, CPUProfiles, Allocations, Coverage, Races, MP4, Clipboard,
}

// Unavailable returns the names of all that cannot work in a browser.
func Unavailable() []string {
	var names []string
	for _, feature := range features {
		names = append(names, feature.name)
	}
	return names
}

// Refusal returns the error for a use of the feature in a browser.
func (f Feature) Refusal() *rpc.Error { return rpc.Errorf(rpc.KindRefused, "%s", f.refusal) }
