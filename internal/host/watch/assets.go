package watch

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// maxUsedNames is how many names a list of an rpc.Used holds. A list that is so long may lack some.
const maxUsedNames = 100

var (
	// mediaExtensions are those of the files that are taken for assets where a game cannot say what it has read.
	mediaExtensions = []string{
		".png", ".jpg", ".jpeg", ".gif", ".webp", ".ogg", ".wav", ".mp3", ".ttf", ".otf", ".kage",
		".tmx", ".tsx", ".ldtk", ".gltf", ".glb", ".obj",
	}
	// otherExtensions are those of the files that are never guessed to be assets.
	otherExtensions = []string{".go", ".md", ".log", ".out", ".html", ".tmp", ".swp", ".bak"}
)

// assets is what is known of the files that a game reads as it runs.
type assets struct {
	// dir is the real path of the folder that the game runs in.
	dir           string
	read, written Files
	// tails has the relative names that lead to no file from dir, as in a game that changes its folder.
	readTails, writtenTails map[string]bool
	// readKinds and writtenKinds have the kind of each file, and readExtensions only its extension.
	readKinds, writtenKinds map[kind]bool
	readExtensions          map[string]bool
	// readsMore and writesMore are set if the game has not told of all its files.
	readsMore, writesMore bool
	// isSilent is set if the game cannot tell of any.
	isSilent bool
	// diedAt is zero unless the game is not there to be asked. Any file may then be the one that it lacked.
	diedAt time.Time
}

// kind is the files in one folder that have one extension.
type kind struct{ folder, extension string }

func kindOf(path string) kind {
	return kind{folder: filepath.Dir(path), extension: strings.ToLower(filepath.Ext(path))}
}

func newAssets(dir string) *assets {
	return &assets{
		dir:            RealPath(dir),
		readTails:      map[string]bool{},
		writtenTails:   map[string]bool{},
		readKinds:      map[kind]bool{},
		writtenKinds:   map[kind]bool{},
		readExtensions: map[string]bool{},
	}
}

// note adds what a game says that it has used, which is nil if it cannot say. It returns the files that
// it has read by a relative name, as those are its own wherever they are.
func (a *assets) note(used *rpc.Used) (own []string) {
	if used == nil {
		a.isSilent = true
		return nil
	}
	a.readsMore = a.readsMore || len(used.FilesRead) >= maxUsedNames
	a.writesMore = a.writesMore || len(used.FilesWritten) >= maxUsedNames
	for _, name := range used.FilesRead {
		file := a.add(name, &a.read, a.readTails)
		a.readKinds[kindOf(file)] = true
		a.readExtensions[kindOf(file).extension] = true
		if !filepath.IsAbs(name) {
			own = append(own, file)
		}
	}
	for _, name := range used.FilesWritten {
		a.writtenKinds[kindOf(a.add(name, &a.written, a.writtenTails))] = true
	}
	return own
}

// add adds a name, as the game spelt it, and returns its real path.
func (a *assets) add(name string, files *Files, tails map[string]bool) string {
	if filepath.IsAbs(name) {
		return files.Add(name)
	}
	file := files.Add(filepath.Join(a.dir, name))
	if !exists(file) {
		tails[string(filepath.Separator)+filepath.Clean(name)] = true
	}
	return file
}

func hasTail(path string, tails map[string]bool) bool {
	for tail := range tails {
		if strings.HasSuffix(path, tail) {
			return true
		}
	}
	return false
}

// isOutput reports whether a change is to a file that the game writes, such as a save.
func (a *assets) isOutput(c Change) bool {
	// A folder that has been removed may have had assets too.
	isFile := a.writtenKinds[kindOf(c.Path)] && a.written.Has(c)
	return isFile || hasTail(c.Path, a.writtenTails) || a.writesMore && a.writtenKinds[kindOf(c.Path)]
}

// has reports whether a change is to a file that the game has read, or is likely to read.
func (a *assets) has(c Change) bool {
	if a.read.Has(c) || hasTail(c.Path, a.readTails) {
		return true
	}
	if !a.mayBeAsset(c.Path) {
		return false
	}
	k := kindOf(c.Path)
	// In the game's own folder, a file of the same kind is as likely a screenshot or a recording.
	isInSubfolder := k.folder != a.dir
	isMedia := slices.Contains(mediaExtensions, k.extension)
	switch {
	case isInSubfolder && a.readKinds[k]:
		// A game does not tell of the folders that it lists.
		return true
	case !a.diedAt.IsZero() && c.At.After(a.diedAt.Add(settleTime)):
		return true
	case a.isSilent:
		return isMedia
	case a.readsMore && isInSubfolder:
		return isMedia || a.readExtensions[k.extension]
	case a.readsMore:
		return isMedia && a.readKinds[k]
	}
	return false
}

// mayBeAsset rules out what is far from the game's files, code, and what is not the user's work.
func (a *assets) mayBeAsset(path string) bool {
	isNear := disk.IsWithin(path, a.dir) || a.readKinds[kindOf(path)]
	return isNear && isUsersFile(a.dir, path) && !slices.Contains(otherExtensions, kindOf(path).extension)
}

// isUsersFile reports whether a file exists, and is neither an editor's nor one that ebipilot writes or reads.
// The folders above dir do not count.
func isUsersFile(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	if err != nil || !exists(path) {
		return false
	}
	name := filepath.Base(path)
	isInGoldens := slices.Contains(strings.Split(relative, string(filepath.Separator)), disk.GoldensDir)
	isOurs := name == script.ConfigFile || strings.HasSuffix(name, disk.ScriptSuffix) ||
		strings.HasPrefix(name, "screenshot_")
	isEditors := strings.HasPrefix(name, ".") || strings.HasPrefix(name, "#") || strings.HasSuffix(name, "~")
	return !isInGoldens && !isOurs && !isEditors
}
