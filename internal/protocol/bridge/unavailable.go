package bridge

import "github.com/ebipilot/ebipilot/rpc"

// Feature is something that a game has only as a process of its own.
type Feature struct {
	// Name is what status calls it.
	Name string
	// obstacle is why a browser lacks it.
	obstacle string
}

const noDWARF = "a wasm program has no debug information"

// What cannot work in a browser.
var (
	Variables   = Feature{"package variables", noDWARF}
	Constants   = Feature{"constants", noDWARF}
	Closures    = Feature{"closures' variables", noDWARF}
	Snapshots   = Feature{"snapshots", "a page cannot be forked"}
	Writes      = Feature{"why's lines", "a page's writes cannot be watched"}
	StallStacks = Feature{"a busy loop's stack", "a page that is busy cannot be asked"}
	CPUProfiles = Feature{"CPU profiles", "Go has no profiler for wasm"}
	Allocations = Feature{"allocation budgets", "wasm has no frame pointers"}
	Coverage    = Feature{"coverage, explore and compare", "a page has no files for its counters"}
	Races       = Feature{"the race detector", "Go has none for wasm"}
	MP4         = Feature{"MP4 videos", "a page cannot run ffmpeg"}
	Clipboard   = Feature{"the virtual clipboard", "clipboard libraries are hooked only in native builds"}
)

// Unavailable returns the names of all that cannot work in a browser.
func Unavailable() []string {
	features := []Feature{
		Variables, Constants, Closures, Snapshots, Writes, StallStacks, CPUProfiles, Allocations, Coverage, Races,
		MP4, Clipboard,
	}
	var names []string
	for _, feature := range features {
		names = append(names, feature.Name)
	}
	return names
}

// Refusal returns the error for a use of the feature in a browser.
func (f Feature) Refusal() *rpc.Error {
	return rpc.Errorf(rpc.KindRefused, "%s cannot be had in a browser, as %s", f.Name, f.obstacle)
}
