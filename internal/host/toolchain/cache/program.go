package cache

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"
)

// BuildFunc writes a program to the file output, and may keep temporary files in tempDir.
//
// The output may exist already, as a hard link to the program's latest version. A BuildFunc
// may leave that file alone or replace it, but must not write into it. The go command
// qualifies: it renames a new file over its output, or removes the output before it copies.
type BuildFunc func(output, tempDir string) error

// Program builds the program that key stands for, and returns the path of a file called name
// whose contents no later build changes. The caller must be inside Use.
//
// Each version of a program is an entry of its own, named by the key and a hash of the file.
// A build that gives a known version returns that one, and so adds nothing to the cache.
func Program(ctx context.Context, key, name string, build BuildFunc) (string, error) {
	base, err := Path(Game, key)
	if err != nil {
		return "", err
	}
	unlock, err := lock(ctx, base)
	if err != nil {
		return "", err
	}
	defer unlock()

	// The go command leaves its temporary files if it is interrupted. In a draft they can be cleaned up.
	draft, err := newDraft(base)
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(draft) }()
	output := filepath.Join(draft, "output", name)
	if err := os.Mkdir(filepath.Dir(output), 0o777); err != nil {
		return "", err
	}

	// The go command does not link again if it finds its output up to date. It would take a
	// damaged program for up to date too, so only an intact one is offered.
	latest := latestVersion(base)
	previous := filepath.Join(latest, name)
	if latest != "" && intact(latest) {
		if err := linkOrCopy(previous, output); err != nil {
			return "", err
		}
	}
	if err := build(output, draft); err != nil {
		return "", err
	}
	if latest != "" && sameFile(previous, output) && intact(latest) {
		return previous, nil
	}
	return storeVersion(base, output)
}

// storeVersion makes the folder of a newly built file a version of the program at base,
// unless that version is there already. It returns the file's lasting path.
func storeVersion(base, file string) (string, error) {
	hash, err := hashFile(file)
	if err != nil {
		return "", err
	}
	version := base + "-" + hash
	if !intact(version) {
		if err := replace(version, filepath.Dir(file)); err != nil {
			return "", err
		}
		if err := writeSeal(version); err != nil {
			return "", err
		}
	}
	// The time of a file that was just written can lag behind the clock, and this version must count as the latest.
	touch(version)
	return filepath.Join(version, filepath.Base(file)), nil
}

// latestVersion returns the version of the program at base that was used last, or "" if it has none.
func latestVersion(base string) string {
	parent, key := filepath.Split(base)
	files, _ := os.ReadDir(parent) // Without a version to start from, the build only takes longer.
	var latest string
	var latestUse time.Time
	for _, file := range files {
		name, isSeal := strings.CutSuffix(file.Name(), sealSuffix)
		if !isSeal || !strings.HasPrefix(name, key+"-") {
			continue
		}
		info, err := file.Info()
		if err == nil && info.ModTime().After(latestUse) {
			latest = filepath.Join(parent, name)
			latestUse = info.ModTime()
		}
	}
	return latest
}

// linkOrCopy gives the program at from a second name, or copies it on a file system that has no hard links.
func linkOrCopy(from, to string) error {
	// Windows cannot remove a file that is open, and the go command would then write into it.
	if runtime.GOOS != "windows" && os.Link(from, to) == nil {
		return nil
	}
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	copied, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o777)
	if err != nil {
		return err
	}
	_, err = io.Copy(copied, source)
	return errors.Join(err, copied.Close())
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// hashFile returns 16 hexadecimal digits that stand for a file's contents.
func hashFile(path string) (string, error) {
	hash := sha256.New()
	if err := copyFileTo(hash, path); err != nil {
		return "", err
	}
	return hex.EncodeToString(hash.Sum(nil)[:8]), nil
}

func copyFileTo(w io.Writer, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	_, err = io.Copy(w, file)
	return err
}
