package fork

import (
	"bytes"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
)

// Changes returns the files that patching an engine adds or alters. It writes
// nothing, so an engine that hooks.patch does not fit is refused whole. Ask hooks
// that do not fit are no error: the fork then goes without them.
//
// If skip is not nil, the files that it reports are left out. It must give the same
// answer for all the files of a folder.
func (s *Set) Changes(engine fs.FS, skip func(name string) bool) (Files, error) {
	if skip == nil {
		skip = skipNothing
	}
	changes, err := s.applyPatch(engine, skip)
	if err != nil {
		return nil, err
	}
	if err := s.applyAskHooks(engine, skip, changes); err != nil {
		return nil, err
	}
	return changes, nil
}

// ChangesWithoutAskHooks is like Changes, but never applies the Ask hooks. The
// difference between its result and the stock engine is hooks.patch and the added files.
func (s *Set) ChangesWithoutAskHooks(engine fs.FS) (Files, error) {
	return s.applyPatch(engine, skipNothing)
}

func skipNothing(string) bool { return false }

// applyPatch returns the added files, and the engine's files that hooks.patch edits.
func (s *Set) applyPatch(engine fs.FS, skip func(name string) bool) (Files, error) {
	edits, _, err := gitdiff.Parse(bytes.NewReader(s.Hooks))
	if err != nil {
		return nil, fmt.Errorf("patches/%s/hooks.patch: %w", s.Minor, err)
	}
	changes := Files{}
	for name, data := range s.Added {
		if !skip(name) {
			changes[name] = data
		}
	}
	for _, edit := range edits {
		if skip(edit.NewName) {
			continue
		}
		original, err := readSource(engine, edit.OldName)
		if err != nil {
			return nil, err
		}
		patched, err := applyHunks(original, edit.TextFragments)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", edit.OldName, err)
		}
		changes[edit.NewName] = patched
	}
	return changes, nil
}

// readSource reads one of the engine's files with Unix line ends, which a checkout
// on Windows may not have.
func readSource(engine fs.FS, name string) ([]byte, error) {
	data, err := fs.ReadFile(engine, name)
	if err != nil {
		return nil, err
	}
	return bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), nil
}

// applyHunks makes each hunk's edit where its lines are found, which in another
// patch release or a game's own fork is seldom where they were written. Package
// gitdiff cannot do this, as it insists on the line number.
func applyHunks(original []byte, hunks []*gitdiff.TextFragment) ([]byte, error) {
	lines := strings.SplitAfter(string(original), "\n")
	var patched []string
	copied := 0 // The lines before this index are already in patched.
	drift := 0  // The last hunk was found this far from where it was written.
	for _, hunk := range hunks {
		before, after := sidesOf(hunk)
		writtenAt := int(hunk.OldPosition) - 1
		foundAt := nearest(lines, before, copied, writtenAt+drift)
		if foundAt < 0 {
			return nil, fmt.Errorf("the code to patch near line %d has changed", hunk.OldPosition)
		}
		patched = append(patched, lines[copied:foundAt]...)
		patched = append(patched, after...)
		copied = foundAt + len(before)
		drift = foundAt - writtenAt
	}
	patched = append(patched, lines[copied:]...)
	return []byte(strings.Join(patched, "")), nil
}

// sidesOf returns the lines that a hunk expects, and those that it leaves in their place.
func sidesOf(hunk *gitdiff.TextFragment) (before, after []string) {
	for _, line := range hunk.Lines {
		if line.Old() {
			before = append(before, line.Line)
		}
		if line.New() {
			after = append(after, line.Line)
		}
	}
	return before, after
}

// nearest returns the index, from first on, at which want occurs closest to
// guess, or -1.
func nearest(lines, want []string, first, guess int) int {
	best := -1
	for i := first; i+len(want) <= len(lines); i++ {
		if !slices.Equal(lines[i:i+len(want)], want) {
			continue
		}
		if best < 0 || distance(i, guess) < distance(best, guess) {
			best = i
		}
	}
	return best
}

func distance(a, b int) int { return max(a-b, b-a) }
