package goldens

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

const (
	// maxProjectFiles keeps a test quick in a project whose root is, say, a home folder.
	maxProjectFiles = 100_000
	// maxSourceSize is the size of the largest file that is searched for a golden's name, other than JSON and Go.
	maxSourceSize = 1 << 20
)

// passiveExtensions are those of files that use no golden, whatever they say of one: prose, reports and media.
var passiveExtensions = []string{
	".md", ".html", ".xml", ".log", ".out", ".png", ".jpg", ".gif", ".ogg", ".wav", ".mp3", ".ttf", ".otf",
}

// users is what is known to use goldens. Its paths are keys, as keyOf makes them.
type users struct {
	// files has the goldens that scripts name or links lead to, and folders the folders of those that scripts name.
	files, folders map[string]bool
}

func newUsers() *users { return &users{files: map[string]bool{}, folders: map[string]bool{}} }

// keyOf gives all the names of a file one spelling. It ignores case, as some file systems do.
func keyOf(path string) string {
	path, _ = filepath.Abs(path) // Files have been found, so there is a current folder.
	if resolved, err := resolveLinks(path); err == nil {
		path = resolved
	}
	return strings.ToLower(path)
}

func (u *users) addScript(s *script.Script) {
	for params := range s.Calls() {
		if step, ok := params.(rpc.Golden); ok {
			path := PathIn(s, step)
			u.files[keyOf(path)] = true
			u.folders[keyOf(filepath.Dir(path))] = true
		}
	}
}

func (u *users) uses(c candidate) bool { return u.files[c.shared] || u.files[c.key] }

// isGoldensFolder reports whether a folder has a script's golden, or is at or below a testdata in its own project.
func (u *users) isGoldensFolder(dir string) bool {
	if u.folders[keyOf(dir)] {
		return true
	}
	p, err := projectOf(dir)
	if err != nil {
		return false
	}
	root := cmp.Or(p.repository, p.module)
	return inGoldensDir(strings.TrimPrefix(p.dir, root))
}

// withoutUsedIn returns the files of the candidates that nothing below a project's root uses, or may use.
// Its error says what keeps that from being known.
func (u *users) withoutUsedIn(root string, candidates []candidate) ([]string, error) {
	tests, others, err := projectFiles(root)
	if err != nil {
		return nil, err
	}
	// The tests come first, as those that a run has not selected most often use all that is left.
	for _, path := range slices.Concat(tests, others) {
		if len(candidates) == 0 {
			break
		}
		mayUse, err := u.addFile(path)
		if err != nil {
			return nil, err
		}
		candidates = slices.DeleteFunc(candidates, func(c candidate) bool { return u.uses(c) || mayUse(c) })
	}
	var files []string
	for _, c := range candidates {
		files = append(files, c.file)
	}
	return files, nil
}

// projectFiles returns the paths below a root, also those in hidden folders, such as a workflow's.
func projectFiles(root string) (tests, others []string, err error) {
	err = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fmt.Errorf("%s cannot be searched for scripts: %w", root, err)
		case len(tests)+len(others) > maxProjectFiles:
			return fmt.Errorf("%s has over %d files, which is too many to search for scripts", root, maxProjectFiles)
		case !entry.IsDir() && isTest(name):
			tests = append(tests, filepath.Join(root, name))
		case !entry.IsDir():
			others = append(others, filepath.Join(root, name))
		case name != "." && (entry.Name() == ".git" || isOthers(entry.Name()) || isResults(entry.Name())):
			return fs.SkipDir
		}
		return nil
	})
	return tests, others, err
}

func isTest(path string) bool { return strings.HasSuffix(strings.ToLower(path), disk.ScriptSuffix) }

func usesNone(candidate) bool { return false }

// addFile adds a file if it is a script or a link. mayUse tells the goldens that it may use in some other way.
func (u *users) addFile(path string) (mayUse func(candidate) bool, err error) {
	info, err := os.Stat(path)
	if err != nil {
		// It is a broken link, or has just been removed.
		return usesNone, nil
	}
	if info.IsDir() {
		// It is a link. Seen through it, a script's "dir" may lead to any golden behind it.
		folder := keyOf(path)
		return func(c candidate) bool { return disk.IsWithin(c.key, folder) }, nil
	}
	if _, err := os.Readlink(path); err == nil {
		u.files[keyOf(path)] = true
	}
	if !info.Mode().IsRegular() || !mayNameGoldens(path, info.Size()) {
		return usesNone, nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return usesNone, err
	}
	// Without its zero bytes, UTF-16 can be searched for a name too.
	text := bytes.ToLower(bytes.ReplaceAll(data, []byte{0}, nil))
	source := source{path: path, data: data, text: string(text)}
	if !source.isScript() {
		return source.mayUse(), nil
	}
	s, err := script.Load(path)
	if err != nil {
		return usesNone, fmt.Errorf("%s may use any of them, and cannot be read as a script", path)
	}
	u.addScript(s)
	return source.namesFile, nil
}

func mayNameGoldens(path string, size int64) bool {
	extension := strings.ToLower(filepath.Ext(path))
	_, isGolden := kindOfFile(filepath.Base(path))
	switch {
	case isGolden || slices.Contains(passiveExtensions, extension):
		return false
	case isTest(path):
		return true
	}
	return size <= maxSourceSize || (size <= maxFileSize && (extension == ".json" || extension == ".go"))
}
