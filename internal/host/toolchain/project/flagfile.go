package project

import (
	"os"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
)

// flagFile is a file that a flag in GOFLAGS names. The zero value means that there is no such flag.
type flagFile struct {
	// path is absolute.
	path string
	// base is the folder that the flag's value, and any path in the file, is relative to.
	base string
}

// findFlagFiles finds the files that GOFLAGS names, and gives their full paths to p.Go, which
// may run in another folder than the one that they are relative to.
func (p *Project) findFlagFiles() {
	p.modFile = p.findFlagFile("modfile")
	p.overlayFile = p.findFlagFile("overlay")
	var flags []string
	if p.modFile.path != "" {
		flags = append(flags, "-modfile="+p.modFile.path)
	}
	if p.overlayFile.path != "" {
		flags = append(flags, "-overlay="+p.overlayFile.path)
	}
	if len(flags) > 0 {
		p.Go.Env = append(p.Go.Env, "GOFLAGS="+appendGoflags(p.goflags, flags))
	}
}

// findFlagFile looks for a flag's file from the current folder, as the go command would. A test
// does not run in the folder where "go test" was typed, so the module's root is tried next,
// and then the project's folder.
func (p *Project) findFlagFile(flag string) flagFile {
	value := goflagValue(p.goflags, flag)
	if value == "" {
		return flagFile{}
	}
	current, err := os.Getwd()
	if err != nil {
		current = p.Root
	}
	for _, base := range []string{current, p.Root, p.Go.Dir} {
		path := gocmd.AbsPath(base, value)
		if _, err := os.Stat(path); err == nil {
			return flagFile{path: path, base: base}
		}
	}
	return flagFile{path: gocmd.AbsPath(current, value), base: current}
}
