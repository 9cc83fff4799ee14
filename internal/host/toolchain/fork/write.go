package fork

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	_ "github.com/ebipilot/ebipilot" // Fills protocol.EmbeddedSources.
	"github.com/ebipilot/ebipilot/internal/protocol"
)

// AgentDir is the folder of a fork that holds the agent's module.
const AgentDir = "ebipilot"

// AgentGoVersion is the go line of the agent's module: that of the oldest
// engine supported, so that linking it in never raises a game's.
const AgentGoVersion = "1.22"

// Agent returns the in-game packages as a module with no requirements.
func Agent() (Files, error) {
	if protocol.EmbeddedSources == nil {
		return nil, errors.New(`this program was built with the "release" tag, which leaves out the code that games need`)
	}
	files, err := readTree(protocol.EmbeddedSources, ".", func(name string) bool { return !strings.HasSuffix(name, "_test.go") })
	if err != nil {
		return nil, err
	}
	files["go.mod"] = fmt.Appendf(nil, "module %s\n\ngo %s\n", protocol.Module, AgentGoVersion)
	return files, nil
}

// Under returns the files moved into a folder.
func (f Files) Under(dir string) Files {
	moved := Files{}
	for name, data := range f {
		moved[path.Join(dir, name)] = data
	}
	return moved
}

// Hash returns a short digest of the files' names and contents.
func (f Files) Hash() string {
	h := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(f)) {
		h.Write(fmt.Appendf(nil, "%s %d\n", name, len(f[name])))
		h.Write(f[name])
	}
	return hex.EncodeToString(h.Sum(nil)[:8])
}

// Write puts the files under dir.
func (f Files) Write(dir string) error {
	for name, data := range f {
		target := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(target, data, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// Walk visits the files of an engine that a fork keeps: all but its tests and
// its hidden files, whose .gitignore would hide parts of a committed fork.
// Licences and notices stay, and so do the examples, whose resources games import.
func Walk(engine fs.FS, visit func(name string, d fs.DirEntry) error) error {
	return fs.WalkDir(engine, ".", func(name string, d fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		dropped := strings.HasPrefix(d.Name(), ".") || d.Name() == "testdata" || strings.HasSuffix(name, "_test.go")
		switch {
		case dropped && d.IsDir():
			return fs.SkipDir
		case dropped || d.IsDir():
			return nil
		}
		return visit(name, d)
	})
}

// Read returns the files of an engine that Walk visits.
func Read(engine fs.FS) (Files, error) {
	files := Files{}
	return files, Walk(engine, func(name string, _ fs.DirEntry) (err error) {
		files[name], err = fs.ReadFile(engine, name)
		return err
	})
}

// Copy writes an engine with changes made to it into dir.
func Copy(dir string, engine fs.FS, changes Files) error {
	files, err := Read(engine)
	if err != nil {
		return err
	}
	maps.Copy(files, changes)
	return files.Write(dir)
}
