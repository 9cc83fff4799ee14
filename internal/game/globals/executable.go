package globals

import (
	"debug/dwarf"
	"debug/elf"
	"debug/macho"
	"debug/pe"
	"fmt"
	"io"
	"os"
	"runtime"
)

// opener opens a program's file.
type opener func() (programFile, error)

type programFile interface {
	io.ReaderAt
	io.Closer
}

// heldFile stays open when a reader is done with it, for the next.
type heldFile struct{ io.ReaderAt }

func (heldFile) Close() error { return nil }

// openRunning opens the file that this process runs. It is worked out as the program starts, since a
// build may put another file at the same path, whose addresses would be wrong for this process.
var openRunning = findRunning()

func findRunning() opener {
	if runtime.GOOS == "linux" {
		// This is still the running program after a rebuild has replaced its file.
		return func() (programFile, error) { return os.Open("/proc/self/exe") }
	}
	path, err := os.Executable()
	if err != nil {
		return failingOpener(err)
	}
	if runtime.GOOS == "windows" {
		// A file that is held open cannot be renamed, which is how a build replaces a running program.
		return rememberFile(path)
	}
	return holdFile(path)
}

func failingOpener(err error) opener {
	return func() (programFile, error) { return nil, err }
}

// holdFile opens the file at path now, so that it can be read even after it has been replaced or removed.
func holdFile(path string) opener {
	file, err := os.Open(path)
	return func() (programFile, error) { return heldFile{ReaderAt: file}, err }
}

// rememberFile notes which file is at path now. Its opener fails if another is there by then.
func rememberFile(path string) opener {
	file, first, err := openWithInfo(path)
	if err != nil {
		return failingOpener(err)
	}
	_ = file.Close()
	return func() (programFile, error) {
		file, now, err := openWithInfo(path)
		if err != nil {
			return nil, err
		}
		if !os.SameFile(first, now) {
			_ = file.Close()
			return nil, fmt.Errorf("%s has been replaced since the game started", path)
		}
		return file, nil
	}
}

// openWithInfo asks the open file, because on Windows os.Stat puts off finding which file a path names.
func openWithInfo(path string) (*os.File, os.FileInfo, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	info, err := file.Stat()
	if err != nil {
		_ = file.Close()
		return nil, nil, err
	}
	return file, info, nil
}

// executableDWARF reads the debug information of a program.
func executableDWARF(open opener) (*dwarf.Data, error) {
	file, err := open()
	if err != nil {
		return nil, fmt.Errorf("the running program's file cannot be opened: %w", err)
	}
	defer func() { _ = file.Close() }()
	program, err := parseExecutable(file)
	if err != nil {
		return nil, fmt.Errorf("the running program's file cannot be parsed: %w", err)
	}
	data, err := program.DWARF()
	if err != nil {
		return nil, fmt.Errorf("the program has no debug information (go run and -ldflags=-w leave it out): %w", err)
	}
	return data, nil
}

// executable is a program file, in the format of any platform.
type executable interface {
	DWARF() (*dwarf.Data, error)
}

func parseExecutable(file io.ReaderAt) (executable, error) {
	switch runtime.GOOS {
	case "darwin":
		return macho.NewFile(file)
	case "windows":
		return pe.NewFile(file)
	default:
		return elf.NewFile(file)
	}
}
