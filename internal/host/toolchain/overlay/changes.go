package overlay

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/protocol"
)

//go:embed all:_added
var added embed.FS

// pathsFile is the one added file that is generated.
const pathsFile = "runtime/pilot_paths.go"

// Changes returns the files that the overlay adds to a standard library or alters in it. src is
// the folder of that name in a GOROOT.
func Changes(src fs.FS) (fork.Files, error) {
	changes, err := addedFiles()
	if err != nil {
		return nil, err
	}
	changes, err = withEdits(src, changes, edits)
	if err != nil {
		return nil, err
	}
	for _, list := range hashEdits {
		if more, err := withEdits(src, changes, list); err == nil {
			return more, nil
		}
	}
	return changes, nil
}

// withEdits returns a copy of changes in which every edit of a list has been made.
func withEdits(src fs.FS, changes fork.Files, list []edit) (fork.Files, error) {
	edited := maps.Clone(changes)
	for _, e := range list {
		if err := e.apply(src, edited); err != nil {
			return nil, err
		}
	}
	return edited, nil
}

func addedFiles() (fork.Files, error) {
	dir, err := fs.Sub(added, "_added")
	if err != nil {
		return nil, err
	}
	files, err := fork.Read(dir)
	if err != nil {
		return nil, err
	}
	files[pathsFile] = pathsSource()
	return files, nil
}

// pathsSource returns the file that tells the runtime which packages are the engine's and the
// agent's. It is generated because the runtime cannot import package protocol.
func pathsSource() []byte {
	var source bytes.Buffer
	source.WriteString("// Added by ebipilot. Licensed under the Apache License, Version 2.0.\n\n")
	source.WriteString("package runtime\n\n")
	fmt.Fprintf(&source, "const pilotEngineModule = %q\n\n", protocol.EngineModule)
	source.WriteString("var pilotAgentPackages = []string{\n")
	for _, importPath := range protocol.AgentPackages {
		fmt.Fprintf(&source, "\t%q,\n", importPath)
	}
	source.WriteString("}\n")
	return source.Bytes()
}

// Blames reports whether a failed build's output is about the overlay, as it is
// when the edits found their places in a library that has changed around them.
func Blames(output string) bool {
	// The linker names a symbol that it misses.
	if strings.Contains(output, "runtime.pilot") || strings.Contains(output, "time.pilot") {
		return true
	}
	// The compiler's errors come under a heading that names the package.
	for line := range strings.Lines(output) {
		importPath, isHeading := strings.CutPrefix(strings.TrimSpace(line), "# ")
		if isHeading && changesPackage(importPath) {
			return true
		}
	}
	return false
}

// changesPackage reports whether the overlay changes a package of the standard library.
func changesPackage(importPath string) bool {
	for _, e := range edits {
		if path.Dir(e.files) == importPath {
			return true
		}
	}
	return false
}
