package build

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"

	"github.com/ebipilot/ebipilot/rpc"
)

// stampOf returns the Stamp of an executable. The file's time would not do, because
// the go command sets it even when it finds the executable up to date.
func stampOf(contents []byte) string {
	return fmt.Sprintf("%d-%08x", len(contents), crc32.ChecksumIEEE(contents))
}

// CheckUnchanged returns an *rpc.Error unless starting p again would run the code that Resolve found.
//
// A game's executable that the user gave runs from its own path, as it may look for its assets
// there, so the user can replace it. A built package can only be removed. A wrapper always
// passes, as nothing is known of the game that it starts.
func (p Program) CheckUnchanged() error {
	if p.Wrapper {
		return nil
	}
	if _, err := os.Stat(p.Executable); errors.Is(err, fs.ErrNotExist) {
		return p.removedError()
	}
	if p.Stamp == "" {
		return nil
	}
	contents, err := os.ReadFile(p.Executable)
	if err != nil {
		return rpc.AsError(err, rpc.KindIO)
	}
	if stampOf(contents) != p.Stamp {
		return rpc.Errorf(rpc.KindRefused,
			`the executable %s has been replaced since the launch; "reload" runs the new one`, p.Executable)
	}
	return nil
}

func (p Program) removedError() error {
	if p.Built {
		return rpc.Errorf(rpc.KindRefused,
			`the program built from %s has been removed from the cache since the launch; "reload" builds it again`, p.Target)
	}
	return rpc.Errorf(rpc.KindRefused,
		`the executable %s has been removed since the launch; build it again, and "reload" runs the new one`, p.Executable)
}
