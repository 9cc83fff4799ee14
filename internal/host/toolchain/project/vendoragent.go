package project

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// entryPackage is the folder of the agent's entry points, which the patches call.
const entryPackage = "rpc/agent"

// vendoredAgent is the copy of ebipilot in a vendor folder. Vendoring takes the whole agent if the project
// imports the root package, which embeds it, and takes the patches too if the project imports the testkit.
type vendoredAgent struct {
	dir string
	// files is empty if the project uses none of ebipilot's packages.
	files fork.Files
}

func (p *Project) readVendoredAgent() (vendoredAgent, error) {
	dir := filepath.Join(p.Vendor, filepath.FromSlash(protocol.Module))
	files, err := fork.Read(os.DirFS(dir))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return vendoredAgent{}, fmt.Errorf("cannot read the ebipilot in %s: %w", dir, err)
	}
	// Module library is vendored inside this folder, and its package must not be found in two modules.
	maps.DeleteFunc(files, func(name string, _ []byte) bool {
		return protocol.Module+"/"+path.Dir(name) == protocol.LibraryModule
	})
	return vendoredAgent{dir: dir, files: files}, nil
}

// hasPatches reports whether the copy has an agent, and the patches that go with it.
func (v vendoredAgent) hasPatches() bool {
	tree := os.DirFS(v.dir)
	return hasPackage(tree, entryPackage) && hasPackage(tree, "patches")
}

// patches returns the patches that fit the agent of [vendoredAgent.toBuild].
func (v vendoredAgent) patches() fs.FS {
	if v.hasPatches() {
		return os.DirFS(filepath.Join(v.dir, "patches"))
	}
	return fork.Embedded()
}

// toBuild returns the files of ebipilot that the game is to be built with. They are the vendored ones if there
// are patches that fit those. Otherwise the packages of own, which is this program's agent, take the place of
// the vendored ones, and say is told if that changes any.
func (v vendoredAgent) toBuild(own fork.Files, say func(string)) fork.Files {
	files := maps.Clone(v.files)
	if v.hasPatches() || samePackage(v.files, own, entryPackage) {
		return files
	}
	var unused []string
	for _, dir := range packageDirs(own) {
		vendored := packageFiles(v.files, dir)
		for _, name := range slices.Sorted(maps.Keys(vendored)) {
			if !sameText(vendored[name], own[name]) {
				unused = append(unused, name)
			}
			// Two versions of a package could declare one name in different files.
			delete(files, name)
		}
	}
	maps.Copy(files, own)
	if len(unused) > 0 {
		say(fmt.Sprintf("the ebipilot in %s has no agent that fits this one's patches, so the game is built with "+
			"ebipilot %s in place of its %s; to build with that copy, import its testkit in a test and vendor again",
			v.dir, protocol.Release, words.JoinNames(unused)))
	}
	return files
}

// packageDirs returns the folders that have Go files, sorted.
func packageDirs(files fork.Files) []string {
	dirs := map[string]bool{}
	for name := range files {
		if path.Ext(name) == ".go" {
			dirs[path.Dir(name)] = true
		}
	}
	return slices.Sorted(maps.Keys(dirs))
}

// packageFiles returns the Go files that are in the folder dir itself.
func packageFiles(files fork.Files, dir string) fork.Files {
	found := fork.Files{}
	for name, data := range files {
		if path.Dir(name) == dir && path.Ext(name) == ".go" {
			found[name] = data
		}
	}
	return found
}

func samePackage(a, b fork.Files, dir string) bool {
	return maps.EqualFunc(packageFiles(a, dir), packageFiles(b, dir), sameText)
}

// sameText ignores carriage returns, which git may add to a vendor folder.
func sameText(a, b []byte) bool {
	carriageReturn := []byte("\r")
	return bytes.Equal(bytes.ReplaceAll(a, carriageReturn, nil), bytes.ReplaceAll(b, carriageReturn, nil))
}
