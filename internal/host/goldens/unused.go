package goldens

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/golden"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/script"
)

// Unused has the goldens that nothing in their project uses.
type Unused struct {
	// Files start as the folders that were searched do.
	Files []string
	// Doubt, if set, says why no golden can be known to be unused. Files is then empty.
	Doubt string
}

// FindUnused looks for goldens in some folders, and for their users in the whole project around each. It reads
// scripts and does not play them, so its answer does not depend on which tests a run selects. scripts are
// some that are known already. If they use all the goldens, as is usual, no other file is read.
func FindUnused(folders []string, scripts []*script.Script) Unused {
	var unused Unused
	for _, folder := range folders {
		files, err := findUnusedIn(folder, scripts)
		if err != nil {
			return Unused{Doubt: err.Error()}
		}
		unused.Files = append(unused.Files, files...)
	}
	seen := map[string]bool{}
	unused.Files = slices.DeleteFunc(unused.Files, func(file string) bool {
		isRepeat := seen[keyOf(file)]
		seen[keyOf(file)] = true
		return isRepeat
	})
	return unused
}

func findUnusedIn(folder string, scripts []*script.Script) ([]string, error) {
	u := newUsers()
	for _, s := range scripts {
		u.addScript(s)
	}
	candidates := u.candidatesIn(folder)
	if len(candidates) == 0 {
		return nil, nil
	}
	p, err := projectOf(folder)
	if err != nil {
		return nil, err
	}
	root := p.root()
	// A folder that is in no repository or module may be used by scripts beside it.
	if here, err := projectOf(""); err == nil && here.holds(root) {
		root = here.root()
	}
	return u.withoutUsedIn(root, candidates)
}

// candidate is a golden that may be unused.
type candidate struct {
	file string
	// key is the file's own. shared is that of the file that a step names, which differs for a renderer's own golden.
	key, shared string
	// name is the last part of the golden's name, in lower case.
	name string
}

// candidatesIn returns the files below a folder that are in a folder of goldens, say that they are goldens, and
// have no known user. A PNG without the chunk may be a golden too, but it may as well be one of the game's.
func (u *users) candidatesIn(folder string) []candidate {
	// A game may have thousands of pictures in a folder, which is asked about only once.
	known := map[string]bool{}
	isGoldensFolder := func(dir string) bool {
		if _, isKnown := known[dir]; !isKnown {
			known[dir] = u.isGoldensFolder(dir)
		}
		return known[dir]
	}
	var candidates []candidate
	// The function returns no error: a folder that cannot be read only has no goldens to list.
	_ = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return nil
		case entry.IsDir() && (strings.HasPrefix(entry.Name(), ".") || isOthers(entry.Name()) || isResults(entry.Name())):
			return fs.SkipDir
		}
		file := filepath.Join(folder, name)
		kind, ok := kindOfFile(entry.Name())
		if !ok || !entry.Type().IsRegular() || !isGoldensFolder(filepath.Dir(file)) {
			return nil
		}
		if c := newCandidate(file, kind); !u.uses(c) && golden.IsMarked(file, kind) {
			candidates = append(candidates, c)
		}
		return nil
	})
	return candidates
}

func newCandidate(file string, kind disk.GoldenKind) candidate {
	name := strings.TrimSuffix(filepath.Base(file), kind.Suffix())
	if at := strings.LastIndex(name, "@"); at > 0 && kind == disk.PictureGolden {
		name = name[:at]
	}
	shared := keyOf(disk.GoldenPath(filepath.Dir(file), name, kind))
	return candidate{file: file, key: keyOf(file), shared: shared, name: strings.ToLower(name)}
}

// evidenceSuffixes end the names of the pictures that explain a failure. Those have a golden's chunk too.
var evidenceSuffixes = []string{".actual.png", ".expected.png", ".diff.png"}

// kindOfFile returns the kind of golden that a file of this name would be.
func kindOfFile(name string) (kind disk.GoldenKind, ok bool) {
	if slices.ContainsFunc(evidenceSuffixes, func(suffix string) bool { return strings.HasSuffix(name, suffix) }) {
		return "", false
	}
	for _, kind := range disk.GoldenKinds {
		if strings.HasSuffix(name, kind.Suffix()) {
			return kind, true
		}
	}
	return "", false
}

// isResults reports whether a folder of this name holds what failures have left.
func isResults(name string) bool {
	return name == disk.ResultsDir || strings.HasSuffix(name, disk.FailedSuffix)
}

// Prune removes the files, and returns those that it has removed.
func (u Unused) Prune() ([]string, error) {
	if u.Doubt != "" {
		return nil, fmt.Errorf("no golden was removed, as %s", u.Doubt)
	}
	for i, file := range u.Files {
		if err := os.Remove(file); err != nil {
			return u.Files[:i], fmt.Errorf("only %s could be removed: %w", words.Count(i, "golden"), err)
		}
	}
	return u.Files, nil
}
