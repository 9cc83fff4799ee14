package watch

import (
	"path/filepath"
	"slices"

	"github.com/ebipilot/ebipilot/internal/protocol/disk"
)

var (
	// dataExtensions are those of the files, other than media, that a game may fetch from the top of its folder.
	dataExtensions = []string{".json", ".yaml", ".yml", ".toml", ".csv", ".xml"}
	// pageExtensions are those of a page's own files.
	pageExtensions = []string{".html", ".css", ".js"}
)

// site is the folders that a browser is served from. A page does not tell which files it has fetched, so
// they are guessed. The zero value serves nothing.
type site struct {
	// gameDir and pageDir are real paths. pageDir is empty for ebipilot's own page.
	gameDir, pageDir string
}

// newSite takes the game's folder, and the launch option page.
func newSite(dir, page string) site {
	s := site{gameDir: RealPath(dir)}
	switch {
	case page == "":
	case isFolder(page):
		s.pageDir = RealPath(page)
	default:
		s.pageDir = RealPath(filepath.Dir(page))
	}
	return s
}

// mayServe reports whether a file is likely to be fetched.
func (s site) mayServe(path string) bool {
	k := kindOf(path)
	for _, folder := range []string{s.pageDir, s.gameDir} {
		if folder == "" || !disk.IsWithin(path, folder) || !isUsersFile(folder, path) {
			continue
		}
		switch {
		case slices.Contains(pageExtensions, k.extension):
			return folder == s.pageDir
		case k.folder == folder:
			// Anything else here may be a log, which each reload would change again.
			return slices.Contains(mediaExtensions, k.extension) || slices.Contains(dataExtensions, k.extension)
		default:
			return !slices.Contains(otherExtensions, k.extension)
		}
	}
	return false
}
