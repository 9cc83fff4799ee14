package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/protocol"
)

// system is what a build is for.
type system struct{ goos, goarch string }

// checkedSystems have the files that no build for Linux compiles.
var checkedSystems = []system{{"darwin", "arm64"}, {"windows", "arm64"}, {"js", "wasm"}}

// checkedPackages are the engine's packages that, with what they import, have all that the patches touch.
var checkedPackages = []string{
	".", "./audio", "./ebitenutil", "./exp/textinput", "./inpututil", "./text", "./text/v2", "./vector",
}

// typeCheck checks the types of some open forks for other systems, with and without the release tag. The
// compiler cannot do that for macOS, where v2.8 and v2.9 use cgo and so need Apple's headers.
func typeCheck(forks []string) error {
	var failures []error
	for _, target := range checkedSystems {
		standard := map[string]*types.Package{"unsafe": types.Unsafe}
		for _, dir := range forks {
			for _, tags := range []string{"", "release"} {
				c := checker{fileSet: token.NewFileSet(), standard: standard, others: map[string]*types.Package{}}
				if err := c.checkFork(dir, target, tags); err != nil {
					failures = append(failures, fmt.Errorf("%s for %s with the tags %q:\n%w", dir, target.goos, tags, err))
				}
			}
		}
	}
	return errors.Join(failures...)
}

// listedPackage is what "go list" says of a package.
type listedPackage struct {
	ImportPath string
	Dir        string
	Standard   bool
	GoFiles    []string
	CgoFiles   []string
	ImportMap  map[string]string
}

// checker checks one fork for one system.
type checker struct {
	fileSet *token.FileSet
	// standard and others have the packages that have been checked. The forks share the first.
	standard map[string]*types.Package
	others   map[string]*types.Package
	failures []error
}

func (c *checker) checkFork(dir string, target system, tags string) error {
	list := gocmd.Go{Dir: dir, Env: []string{"GOOS=" + target.goos, "GOARCH=" + target.goarch, "CGO_ENABLED=1"}}
	args := []string{"list", "-deps", "-tags=" + tags, "-json=ImportPath,Dir,Standard,GoFiles,CgoFiles,ImportMap"}
	out, err := list.Run(context.Background(), slices.Concat(args, checkedPackages)...)
	if err != nil {
		return err
	}
	// Each package comes after those that it imports.
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var listed listedPackage
		if err := decoder.Decode(&listed); err != nil {
			return err
		}
		if err := c.checkPackage(listed); err != nil {
			return err
		}
	}
	return errors.Join(c.failures...)
}

func (c *checker) checkPackage(listed listedPackage) error {
	if c.standard[listed.ImportPath] != nil {
		return nil
	}
	var files []*ast.File
	for _, name := range slices.Concat(listed.GoFiles, listed.CgoFiles) {
		file, err := parser.ParseFile(c.fileSet, filepath.Join(listed.Dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		files = append(files, file)
	}
	ofEngine := strings.HasPrefix(listed.ImportPath, protocol.EngineModule)
	config := types.Config{
		Importer:         importer{checker: c, renamed: listed.ImportMap},
		FakeImportC:      true,
		IgnoreFuncBodies: !ofEngine,
		Error: func(err error) {
			if ofEngine && !c.isInCgoFile(err, listed) {
				c.failures = append(c.failures, err)
			}
		},
	}
	// The errors that matter have gone to config.Error.
	checked, _ := config.Check(listed.ImportPath, c.fileSet, files, nil)
	if listed.Standard {
		c.standard[listed.ImportPath] = checked
	} else {
		c.others[listed.ImportPath] = checked
	}
	return nil
}

// isInCgoFile reports whether an error may only come from not knowing C's types. The patches touch no such file.
func (c *checker) isInCgoFile(err error, listed listedPackage) bool {
	var typeErr types.Error
	if !errors.As(err, &typeErr) {
		return false
	}
	file := c.fileSet.Position(typeErr.Pos).Filename
	return slices.Contains(listed.CgoFiles, filepath.Base(file))
}

// importer finds one package's imports among those that have been checked.
type importer struct {
	checker *checker
	renamed map[string]string
}

func (i importer) Import(path string) (*types.Package, error) {
	path = cmp.Or(i.renamed[path], path)
	if found := cmp.Or(i.checker.standard[path], i.checker.others[path]); found != nil {
		return found, nil
	}
	return nil, fmt.Errorf("go list has not named %s", path)
}
