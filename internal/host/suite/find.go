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

// Find returns the scripts that paths name or hold, sorted, and each once. A
// folder is searched through, but for hidden folders and other people's code.
func Find(paths []string) ([]string, error) {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	var files []string
	for _, path := range paths {
		if filepath.Base(path) == "..." {
			path = filepath.Dir(path) // As the go command has it.
		}
		found, err := findIn(filepath.Clean(path))
		if err != nil {
			return nil, rpc.AsError(err, rpc.KindUsage)
		}
		if len(found) == 0 {
			return nil, rpc.Errorf(rpc.KindUsage, "there is no *%s in %s or below it", disk.ScriptSuffix, path)
		}
		files = append(files, found...)
	}
	// Every machine of a matrix must come to the same order.
	slices.SortFunc(files, func(a, b string) int { return strings.Compare(filepath.ToSlash(a), filepath.ToSlash(b)) })
	seen := map[string]bool{}
	return slices.DeleteFunc(files, func(file string) bool {
		absolute, _ := filepath.Abs(file) // It has been found.
		defer func() { seen[absolute] = true }()
		return seen[absolute]
	}), nil
}

func findIn(root string) (files []string, err error) {
	switch info, err := os.Stat(root); {
	case os.IsNotExist(err):
		return nil, rpc.Errorf(rpc.KindUsage, "%s does not exist; give scripts, or folders that have them", root)
	case err != nil:
		return nil, err
	case !info.IsDir():
		return []string{root}, nil
	}
	err = fs.WalkDir(os.DirFS(root), ".", func(path string, d fs.DirEntry, err error) error {
		if err != nil || path == "." {
			return err
		}
		hidden := strings.HasPrefix(d.Name(), ".")
		switch {
		case d.IsDir() && (hidden || d.Name() == "vendor" || d.Name() == "node_modules"):
			return fs.SkipDir
		case !d.IsDir() && !hidden && strings.HasSuffix(strings.ToLower(path), disk.ScriptSuffix):
			files = append(files, filepath.Join(root, path))
		}
		return nil
	})
	return files, err
}
