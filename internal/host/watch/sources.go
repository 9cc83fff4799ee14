package watch

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
)

// codeExtensions are those of the files that the go command takes from a package's folder.
var codeExtensions = []string{".go", ".c", ".cc", ".cpp", ".cxx", ".m", ".h", ".hh", ".hpp", ".s", ".S", ".syso"}

// sources is a build's sources, by their real paths.
type sources struct {
	files    Files
	packages map[string]bool
	embeds   []build.EmbedPattern
	// incomplete is set if the build may need any code in its modules.
	incomplete bool
	modules    []string
}

func newSources(listed build.Sources) sources {
	s := sources{packages: map[string]bool{}, incomplete: listed.Incomplete}
	for _, file := range listed.Files {
		s.files.Add(file)
	}
	for _, dir := range listed.Packages {
		s.packages[RealPath(dir)] = true
	}
	for _, embed := range listed.EmbedPatterns {
		pattern := strings.TrimPrefix(embed.Pattern, "all:")
		s.embeds = append(s.embeds, build.EmbedPattern{Dir: RealPath(embed.Dir), Pattern: pattern})
	}
	for _, root := range listed.Modules {
		s.modules = append(s.modules, RealPath(root))
	}
	return s
}

// has reports whether a change is to a file of the build, as far as is known.
func (s sources) has(c Change) bool {
	if s.files.Has(c) {
		return true
	}
	isInModule := func(root string) bool { return disk.IsWithin(c.Path, root) }
	mayBeMissed := isCode(c.Path) || filepath.Base(c.Path) == "go.mod"
	return s.incomplete && mayBeMissed && slices.ContainsFunc(s.modules, isInModule)
}

// mayGain reports whether a change is to a file that may have joined the build. Only the go command can tell.
func (s sources) mayGain(c Change) bool {
	if s.packages[filepath.Dir(c.Path)] && isCode(c.Path) {
		return true
	}
	return slices.ContainsFunc(s.embeds, func(embed build.EmbedPattern) bool { return matches(embed, c.Path) })
}

func isCode(file string) bool {
	name := filepath.Base(file)
	isIgnored := strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_") || strings.HasSuffix(name, "_test.go")
	return !isIgnored && slices.Contains(codeExtensions, filepath.Ext(name))
}

// matches reports whether a pattern names a file, or a folder above it.
func matches(embed build.EmbedPattern, file string) bool {
	relative, err := filepath.Rel(embed.Dir, file)
	if err != nil || !filepath.IsLocal(relative) {
		return false
	}
	for name := filepath.ToSlash(relative); name != "."; name = path.Dir(name) {
		// The go command reports a pattern that is malformed.
		if isMatch, _ := path.Match(embed.Pattern, name); isMatch {
			return true
		}
	}
	return false
}
