package gotest

import (
	"cmp"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// goPackage is the Go code that a test is to join.
type goPackage struct {
	dir string
	// name is empty if the folder has no Go file. It has no "_test" at its end.
	name string
	// functions has the names that the files declare.
	functions map[string]bool
}

// readPackage reads the Go files in a folder, but for one. It makes what it can of those that have faults.
func readPackage(dir, except string) goPackage {
	p := goPackage{dir: dir, functions: map[string]bool{}}
	entries, _ := os.ReadDir(dir) // The folder need not exist.
	for _, entry := range entries {
		if entry.Name() == except || filepath.Ext(entry.Name()) != ".go" {
			continue
		}
		file, _ := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, entry.Name()), nil, parser.SkipObjectResolution)
		if file == nil {
			continue
		}
		// A file that no build has, such as a generator, may be of another package.
		if isBuilt, _ := build.Default.MatchFile(dir, entry.Name()); isBuilt {
			p.name = cmp.Or(p.name, strings.TrimSuffix(file.Name.Name, "_test"))
		}
		for _, declaration := range file.Decls {
			if function, ok := declaration.(*ast.FuncDecl); ok {
				p.functions[function.Name.Name] = true
			}
		}
	}
	return p
}

// testPackage returns the name of the folder's external test package, in which the game's own names hide no import.
func (p goPackage) testPackage() string {
	name := cmp.Or(p.name, strings.ToLower(exportedName(filepath.Base(p.dir))))
	if name == "" || !token.IsIdentifier(name+"_test") {
		name = "playtests"
	}
	return name + "_test"
}

// freeTestName names a test after its file.
func (p goPackage) freeTestName(file string) string {
	stem := "Test" + exportedName(strings.TrimSuffix(file, Suffix))
	name := stem
	for n := 2; p.functions[name] || name == "TestMain"; n++ {
		name = stem + strconv.Itoa(n)
	}
	return name
}

// isBuiltEverywhere reports whether the go command takes a file of this name, whatever the system.
func isBuiltEverywhere(name string) bool {
	// No name that has a system or an architecture matches a context with neither.
	nowhere := build.Context{
		OpenFile: func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader("package p")), nil },
	}
	isBuilt, _ := nowhere.MatchFile("", name)
	return isBuilt
}
