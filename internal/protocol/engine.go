package protocol

import (
	"regexp"
	"runtime/debug"
	"slices"
)

// cachedFork matches the path of a fork in the cache, whose name is the engine's version and a hash.
var cachedFork = regexp.MustCompile(`[/\\](v2\.[^/\\]+)-[0-9a-f]{16}$`)

// EngineVersion returns the version of Ebitengine in a program, or "" if it has none.
func EngineVersion(info *debug.BuildInfo) string {
	// The engine counts as the main module of one of its own examples.
	for _, module := range append(slices.Clone(info.Deps), &info.Main) {
		if module.Path != EngineModule {
			continue
		}
		if module.Replace == nil {
			return module.Version
		}
		// With the launch option "engine", the fork is not of the version that go.mod requires.
		if match := cachedFork.FindStringSubmatch(module.Replace.Path); match != nil {
			return match[1]
		}
		return module.Version
	}
	return ""
}
