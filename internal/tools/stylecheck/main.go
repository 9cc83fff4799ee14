// Command stylecheck reports the Go code that does several things on one line. It has
// the project's rules that golangci-lint has no linter for. It needs no type
// information, so it also reads the files that compile only inside a fork.
//
// Usage:
//
//	stylecheck [FOLDER OR FILE...]
package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

func main() {
	roots := os.Args[1:]
	if len(roots) == 0 {
		roots = []string{"."}
	}
	count := 0
	for _, root := range roots {
		problems, err := checkTree(root)
		if err != nil {
			fmt.Fprintln(os.Stderr, "stylecheck:", err)
			os.Exit(2)
		}
		for _, p := range problems {
			fmt.Printf("%s: %s\n", p.position, p.rule)
		}
		count += len(problems)
	}
	if count > 0 {
		os.Exit(1)
	}
}

// checkTree checks every Go file at or below root, except in hidden folders.
func checkTree(root string) ([]problem, error) {
	var problems []problem
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		name := entry.Name()
		if entry.IsDir() && path != root && (strings.HasPrefix(name, ".") || name == "node_modules" || name == "out") {
			return fs.SkipDir
		}
		if entry.IsDir() || !strings.HasSuffix(name, ".go") {
			return nil
		}
		source, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		found, err := checkFile(path, source)
		problems = append(problems, found...)
		return err
	})
	return problems, err
}
