package main

import (
	"errors"
	"fmt"
	"io/fs"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/internal/game/determinism"
)

const fileCallCount = 150

// fileNames are few, so that calls meet each other's files.
var fileNames = []string{
	"a", "b", "link", "dir", "dir/a", "dir/b", "dir/sub", "dir/sub/a", "new", "new/a", "new/sub", "new/sub/a",
	"link/a", "dir/../b", "./dir//a", "new/", "link/", "",
}

// fileCalls each take two names, and return what the caller learns.
var fileCalls = []func(name, other string) (any, error){
	func(name, _ string) (any, error) { return os.ReadFile(name) },
	func(name, other string) (any, error) { return writeTo(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, other) },
	func(name, other string) (any, error) { return writeTo(name, os.O_WRONLY|os.O_APPEND, other) },
	func(name, other string) (any, error) { return writeTo(name, os.O_RDWR|os.O_CREATE, other) },
	func(name, other string) (any, error) { return writeTo(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, other) },
	func(name, _ string) (any, error) { return "truncate", os.Truncate(name, 1) },
	func(name, _ string) (any, error) { return "mkdir", os.Mkdir(name, 0o700) },
	func(name, _ string) (any, error) { return "mkdir all", os.MkdirAll(name, 0o700) },
	func(name, _ string) (any, error) { return "remove", os.Remove(name) },
	func(name, _ string) (any, error) { return "remove all", withoutPath(os.RemoveAll(name)) },
	func(name, other string) (any, error) { return os.Rename(name, other) == nil, nil },
	func(name, other string) (any, error) { return os.Symlink(asFile(other), name) == nil, nil },
	func(name, _ string) (any, error) { return os.Readlink(name) },
	func(name, _ string) (any, error) { return describe(os.Stat(name)) },
	func(name, _ string) (any, error) { return describe(os.Lstat(name)) },
	func(name, _ string) (any, error) { return os.ReadDir(name) },
	func(name, _ string) (any, error) { return listOneByOne(name) },
	func(name, _ string) (any, error) { return setInfo(name) },
	func(name, _ string) (any, error) { return readThroughLink(name) },
	func(name, other string) (any, error) { return writeFromInside(name, other) },
	func(name, other string) (any, error) { return writeInRoot(name, other) },
}

// playFiles makes random calls of package os in the working folder, and prints their results. The
// replay is over after as many calls as the variable REPLAYED says.
func playFiles() {
	replayed, _ := strconv.Atoi(os.Getenv("REPLAYED"))
	pickName := func() string { return fileNames[rand.N(len(fileNames))] }
	for i := range fileCallCount {
		if i == replayed {
			determinism.EndReplay()
		}
		call := rand.N(len(fileCalls))
		name := pickName()
		other := pickName()
		result, err := fileCalls[call](name, other)
		fmt.Printf("%d: call %d on %q and %q: %v, %v\n", i, call, name, other, result, err)
	}
	check(errors.Join(os.MkdirAll("saves/slot", 0o700), os.WriteFile("saves/slot/last", []byte("saved"), 0o600)))
	check(filepath.WalkDir(".", printEntry))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func printEntry(path string, entry fs.DirEntry, err error) error {
	if err != nil {
		return err
	}
	description, err := describe(entry.Info())
	// A folder, or a link that leads nowhere, has no contents.
	contents, _ := os.ReadFile(path)
	fmt.Printf("%s: %s %q\n", path, description, contents)
	return err
}

func describe(info fs.FileInfo, err error) (string, error) {
	switch {
	case err != nil:
		return "", err
	case info.IsDir():
		return info.Name() + "/", nil
	default:
		isOld := info.ModTime().Year() < 2010
		return fmt.Sprint(info.Name(), info.Mode(), info.Size(), isOld), nil
	}
}

// withoutPath drops the name from an error of RemoveAll, which is that of whichever step failed.
func withoutPath(err error) error { return errors.Unwrap(err) }

// asFile drops a final slash. Making a file with one fails anywhere, but not with the same error.
func asFile(name string) string { return strings.TrimSuffix(name, "/") }

func writeTo(name string, flag int, text string) (string, error) {
	file, err := os.OpenFile(asFile(name), flag, 0o600)
	if err != nil {
		return "", err
	}
	_, err = file.WriteString(text)
	return file.Name(), errors.Join(err, file.Close())
}

func listOneByOne(name string) ([]string, error) {
	folder, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	var all []string
	for {
		names, err := folder.Readdirnames(1)
		if err != nil {
			slices.Sort(all)
			return all, errors.Join(err, folder.Close())
		}
		all = append(all, names...)
	}
}

func setInfo(name string) (string, error) {
	old := time.Date(2001, 1, 1, 0, 0, 0, 0, time.UTC)
	return "set", errors.Join(os.Chmod(name, 0o700), os.Chtimes(name, old, old))
}

// readThroughLink leaves no hard link behind, since a layer does not keep two names one file.
func readThroughLink(name string) (string, error) {
	if os.Link(name, "hard") != nil {
		return "no link", nil
	}
	description, err := describe(os.Lstat("hard"))
	return description, errors.Join(err, os.Remove("hard"))
}

// writeFromInside writes a file with a folder as the working one.
func writeFromInside(dir, text string) (string, error) {
	start, err := os.Getwd()
	check(err)
	if err := os.Chdir(dir); err != nil {
		return "", err
	}
	inside, err := os.Getwd()
	return strings.TrimPrefix(inside, start), errors.Join(err, os.WriteFile("b", []byte(text), 0o600), os.Chdir(start))
}

func writeInRoot(dir, name string) (string, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return "no root", nil
	}
	defer func() { check(root.Close()) }()
	wrote := root.WriteFile("a", []byte(name), 0o600) == nil
	moved := root.Rename("a", "b") == nil
	escaped := root.WriteFile("../a", nil, 0o600) == nil
	contents, _ := root.ReadFile("b")
	return fmt.Sprint(wrote, moved, escaped, string(contents)), nil
}

// playTemp prints the path of a file in a new temporary folder, as a game might give it to C code.
func playTemp() {
	dir, err := os.MkdirTemp("", "library")
	check(err)
	path := filepath.Join(dir, "library.so")
	check(os.WriteFile(path, nil, 0o600))
	check(os.WriteFile(filepath.Join(os.TempDir(), "save"), nil, 0o600))
	check(os.WriteFile("/dev/stdout", []byte(path), 0o600))
}
