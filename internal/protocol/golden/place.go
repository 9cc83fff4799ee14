package golden

import (
	"os"
	"path/filepath"
	"strings"
)

// Place says where a golden is, in ways that also hold in another checkout. Its paths have slashes.
type Place struct {
	// File is the absolute path on the machine that ran the check.
	File string `json:"file"`
	// InRepository is the path from the root of the Git repository, if there is one.
	InRepository string `json:"in_repository,omitempty"`
	// Module names the Go module that holds the golden, if one does, and InModule is the path from its root.
	Module   string `json:"module,omitempty"`
	InModule string `json:"in_module,omitempty"`
}

// PlaceOf returns the place of a file, given its absolute path.
func PlaceOf(file string) Place {
	place := Place{File: filepath.ToSlash(file)}
	if root := RepositoryRoot(filepath.Dir(file)); root != "" {
		place.InRepository = pathFrom(root, file)
	}
	if root := ModuleRoot(filepath.Dir(file)); root != "" {
		place.Module = moduleName(root)
		place.InModule = pathFrom(root, file)
	}
	return place
}

// RepositoryRoot returns the root of the Git repository that an absolute folder is in, or "".
func RepositoryRoot(dir string) string { return nearestWith(".git", dir) }

// ModuleRoot returns the root of the Go module that an absolute folder is in, or "".
func ModuleRoot(dir string) string { return nearestWith("go.mod", dir) }

func nearestWith(name, dir string) string {
	for {
		if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
			return dir
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return ""
		}
		dir = parent
	}
}

func pathFrom(root, file string) string {
	relative, _ := filepath.Rel(root, file) // root is one of the file's folders.
	return filepath.ToSlash(relative)
}

// moduleName returns the module's path in a folder's go.mod, or "". Code in a game cannot import the usual parser.
func moduleName(root string) string {
	data, _ := os.ReadFile(filepath.Join(root, "go.mod"))
	for _, line := range strings.Split(string(data), "\n") {
		fields := strings.Fields(line)
		if len(fields) >= 2 && fields[0] == "module" {
			return strings.Trim(fields[1], `"`)
		}
	}
	return ""
}
