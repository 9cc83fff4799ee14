package globals

import (
	"debug/dwarf"
	"debug/elf"
	"debug/macho"
	"debug/pe"
	"os"
	"runtime"
)

// executable is an open program file, in the format of any platform.
type executable interface {
	DWARF() (*dwarf.Data, error)
	Close() error
}

// executableDWARF reads the debug information of the running program.
func executableDWARF() (*dwarf.Data, error) {
	path, err := executablePath()
	if err != nil {
		return nil, err
	}
	file, err := openExecutable(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return file.DWARF()
}

func executablePath() (string, error) {
	if runtime.GOOS == "linux" {
		// This is still the running program after a rebuild has replaced its file.
		return "/proc/self/exe", nil
	}
	return os.Executable()
}

func openExecutable(path string) (executable, error) {
	switch runtime.GOOS {
	case "darwin":
		return macho.Open(path)
	case "windows":
		return pe.Open(path)
	default:
		return elf.Open(path)
	}
}
