package compare

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/ebipilot/ebipilot/rpc"
)

// sources reads the lines of both builds' modules. One goroutine uses it.
type sources struct {
	// roots has each build's module root.
	roots [2]string
	files map[string][]string
}

func newSources(baseRoot, headRoot string) *sources {
	return &sources{roots: [2]string{baseRoot, headRoot}, files: map[string][]string{}}
}

// lineAt returns the code of a frame of one build, and whether the other's file lacks such a line.
// For a frame that is not the module's, it returns the function's name.
func (s *sources) lineAt(side int, frame rpc.StackFrame) (code string, isEdited bool) {
	// A stack has an import path in place of a folder if the game was built with -trimpath.
	file, isOwn := strings.CutPrefix(frame.File, filepath.ToSlash(s.roots[side])+"/")
	if !isOwn {
		file, isOwn = strings.CutPrefix(frame.File, modulePath(s.roots[side])+"/")
	}
	lines := s.linesOf(side, file)
	if !isOwn || frame.Line < 1 || frame.Line > len(lines) {
		return frame.Function, false
	}
	code = lines[frame.Line-1]
	return code, !slices.Contains(s.linesOf(1-side, file), code)
}

// linesOf returns the lines of a module's file without their indentation, or none if it cannot be read.
func (s *sources) linesOf(side int, file string) []string {
	path := filepath.Join(s.roots[side], file)
	if lines, isKnown := s.files[path]; isKnown {
		return lines
	}
	text, _ := os.ReadFile(path)
	var lines []string
	for line := range strings.Lines(string(text)) {
		lines = append(lines, strings.TrimSpace(line))
	}
	s.files[path] = lines
	return lines
}

// modulePath returns "" for a folder that is no module's root.
func modulePath(root string) string {
	goMod, _ := os.ReadFile(filepath.Join(root, "go.mod"))
	return modfile.ModulePath(goMod)
}
