package suite

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/rpc"
)

// findScripts returns the scripts that paths name or hold, sorted, and each once. A
// folder is searched through, except for hidden folders and other people's code.
func findScripts(paths []string) ([]string, error) {
	var files []string
	for _, path := range PlainPaths(paths) {
		found, err := findIn(filepath.Clean(path), isScript)
		if err != nil {
			return nil, rpc.AsError(err, rpc.KindUsage)
		}
		if len(found) == 0 {
			return nil, rpc.Errorf(rpc.KindUsage, "there is no *%s in %s or below it", disk.ScriptSuffix, path)
		}
		files = append(files, found...)
	}
	return inOrder(files), nil
}

// FindRuns is findScripts for recordings too, whatever their names, apart from those that a test has
// left in a folder of results. It may find nothing.
func FindRuns(paths []string) ([]string, error) {
	var files []string
	for _, path := range PlainPaths(paths) {
		found, err := findIn(filepath.Clean(path), isScriptOrRecording)
		if err != nil {
			return nil, rpc.AsError(err, rpc.KindUsage)
		}
		files = append(files, found...)
	}
	return inOrder(files), nil
}

// FindNamed returns the files of some name in the folders that are searched for scripts.
func FindNamed(name string) ([]string, error) {
	return findIn(".", func(_, path string) bool { return filepath.Base(path) == name })
}

// PlainPaths returns the files and folders that a user's paths mean.
func PlainPaths(paths []string) []string {
	if len(paths) == 0 {
		return []string{"."}
	}
	plain := slices.Clone(paths)
	for i, path := range plain {
		if filepath.Base(path) == "..." {
			// The go command's pattern for a tree means the same as its folder.
			plain[i] = filepath.Dir(path)
		}
	}
	return plain
}

// IsScript reports whether a file is named as a test.
func IsScript(path string) bool { return strings.HasSuffix(strings.ToLower(path), disk.ScriptSuffix) }

// isScript takes the path of a file from a folder that is searched.
func isScript(_, path string) bool { return IsScript(path) }

func isScriptOrRecording(root, path string) bool {
	isOutput := strings.Contains("/"+path, "/"+disk.ResultsDir+"/") || strings.Contains(path, disk.FailedSuffix+"/")
	mayBeRecording := !isOutput && strings.EqualFold(filepath.Ext(path), ".json")
	return isScript(root, path) || mayBeRecording && disk.Recording.Has(filepath.Join(root, path))
}

// HasNoScripts reports whether the current folder can be searched, and has no script in it or below it.
func HasNoScripts() bool {
	files, err := findIn(".", isScript)
	return err == nil && len(files) == 0
}

// inOrder returns files sorted, and each once.
func inOrder(files []string) []string {
	// Every machine of a matrix must come to the same order.
	slices.SortFunc(files, func(a, b string) int {
		return strings.Compare(filepath.ToSlash(a), filepath.ToSlash(b))
	})
	return withoutRepeats(files)
}

// withoutRepeats keeps the first name of each file.
func withoutRepeats(files []string) []string {
	var kept []string
	seen := map[string]bool{}
	for _, file := range files {
		absolute, _ := filepath.Abs(file) // The file has been found, so there is a current folder.
		if !seen[absolute] {
			kept = append(kept, file)
		}
		seen[absolute] = true
	}
	return kept
}

func findIn(root string, isWanted func(root, path string) bool) ([]string, error) {
	info, err := os.Stat(root)
	switch {
	case os.IsNotExist(err):
		return nil, rpc.Errorf(rpc.KindUsage, "%s does not exist; give scripts, or folders that have them", root)
	case err != nil:
		return nil, err
	case !info.IsDir():
		return []string{root}, nil
	}
	var files []string
	err = fs.WalkDir(os.DirFS(root), ".", func(path string, d fs.DirEntry, err error) error {
		if err != nil || path == "." {
			return err
		}
		hidden := strings.HasPrefix(d.Name(), ".")
		switch {
		case d.IsDir() && (hidden || d.Name() == "vendor" || d.Name() == "node_modules"):
			return fs.SkipDir
		case !d.IsDir() && !hidden && isWanted(root, path):
			files = append(files, filepath.Join(root, path))
		}
		return nil
	})
	return files, err
}
