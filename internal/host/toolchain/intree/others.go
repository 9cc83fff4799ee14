package intree

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
)

// litter has the files that file managers leave in any folder that they show.
var litter = []string{".DS_Store", "Thumbs.db", "desktop.ini"}

// maxNamed is how many files a message lists.
const maxNamed = 5

// otherHashes returns, by name, the hash of each file that contentsHash does not cover.
func otherHashes(files fork.Files) map[string]string {
	hashes := map[string]string{}
	for name, data := range files {
		if !isCode(name) {
			hashes[name] = fileHash(data)
		}
	}
	return hashes
}

func fileHash(data []byte) string { return fork.Files{"": withUnixLineEnds(data)}.Hash() }

// checkNoUserFiles returns an error if deleting the fork in dir would lose a file that is not
// Go code: one that was added, or edited. It passes a folder that holds no fork.
func (m *module) checkNoUserFiles(ctx context.Context, dir string) error {
	manifest, err := fork.ReadManifest(dir)
	if manifest == nil {
		return err
	}
	written := manifest.OtherFiles
	if written == nil {
		if written, err = m.otherFilesOfRelease030(ctx, manifest); err != nil {
			return fmt.Errorf("cannot tell whether files have been added to %s; --force goes on anyway: %w", dir, err)
		}
	}
	names, err := differingFiles(dir, written)
	if err != nil || len(names) == 0 {
		return err
	}
	return fmt.Errorf("the fork in %s has files that ebipilot did not write: %s; save them elsewhere, then add --force",
		dir, nameSome(names))
}

// anyContents stands for the hash of a file of which only the name is known.
const anyContents = ""

// otherFilesOfRelease030 stands in for the list that a manifest of 0.3.0 lacks, with the names
// that a fork of the same engine has today. The contents may have changed since.
func (m *module) otherFilesOfRelease030(ctx context.Context, manifest *fork.Manifest) (map[string]string, error) {
	original, err := m.WithGoMod([]byte(manifest.GoMod))
	if err != nil {
		return nil, err
	}
	files, err := forkFiles(ctx, original)
	if err != nil {
		return nil, err
	}
	names := map[string]string{}
	for name := range otherHashes(files) {
		names[name] = anyContents
	}
	return names, nil
}

// differingFiles returns the files in dir that are neither code nor as written has them.
// Unlike fork.Read, it sees tests and hidden files.
func differingFiles(dir string, written map[string]string) ([]string, error) {
	tree := os.DirFS(dir)
	var names []string
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		if isCode(name) || name == fork.ManifestName || slices.Contains(litter, path.Base(name)) {
			return nil
		}
		hash, known := written[name]
		if !known || !hasHash(tree, name, hash) {
			names = append(names, name)
		}
		return nil
	})
	return names, err
}

func hasHash(tree fs.FS, name, hash string) bool {
	if hash == anyContents {
		return true
	}
	data, err := fs.ReadFile(tree, name)
	return err == nil && fileHash(data) == hash
}

// nameSome lists the first few names.
func nameSome(names []string) string {
	if len(names) <= maxNamed {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:maxNamed], ", "), len(names)-maxNamed)
}
