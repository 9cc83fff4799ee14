package cache

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// entryInfo is what trimming needs to know of an entry.
type entryInfo struct {
	path string
	size int64
	// lastUse is zero for an entry without a seal.
	lastUse time.Time
	// program is the key of the program that the entry is a version of. It is empty for other entries.
	program string
	// newerVersions counts the versions of that program that were used after this one.
	newerVersions int
}

// entryFileName matches an entry and the files that go with it, but not whatever else a user
// keeps in the folder. Its group is the entry's name.
var entryFileName = regexp.MustCompile(`^((?:.+-)?[0-9a-f]{16})(?:\.lock|\.seal|\.draft)?$`)

// listEntries lists the cache, with the longest unused entry first.
func listEntries() ([]entryInfo, error) {
	root, err := Path("", "")
	if err != nil {
		return nil, err
	}
	var entries []entryInfo
	for _, kind := range kinds {
		dir := filepath.Join(root, string(kind))
		for _, name := range entryNames(dir) {
			e := describeEntry(filepath.Join(dir, name))
			key, _, isVersion := strings.Cut(name, "-")
			if kind == Game && isVersion {
				e.program = key
			}
			entries = append(entries, e)
		}
	}
	slices.SortFunc(entries, func(a, b entryInfo) int { return a.lastUse.Compare(b.lastUse) })

	versions := map[string]int{}
	for i, e := range slices.Backward(entries) {
		if e.program != "" {
			entries[i].newerVersions = versions[e.program]
			versions[e.program]++
		}
	}
	return entries, nil
}

// entryNames returns the entries of which dir holds anything, even if only a lock.
func entryNames(dir string) []string {
	files, _ := os.ReadDir(dir) // The folder of a kind need not exist.
	var names []string
	for _, file := range files {
		if match := entryFileName.FindStringSubmatch(file.Name()); match != nil {
			names = append(names, match[1])
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func describeEntry(path string) entryInfo {
	sealed, ok := readSeal(path)
	sealFile, err := os.Stat(path + sealSuffix)
	if ok && err == nil {
		return entryInfo{path: path, size: sealed.Size, lastUse: sealFile.ModTime()}
	}
	found, _ := scan(path, metadataOnly) // There may be only a lock, and no folder.
	return entryInfo{path: path, size: found.Size}
}
