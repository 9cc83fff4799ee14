package verbs

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
	"github.com/ebipilot/ebipilot/rpc"
)

// save writes a file that a request asked for, and returns its absolute path.
func save(format disk.Format, output string, data []byte) (string, error) {
	path, err := filepath.Abs(output)
	if err != nil {
		return "", rpc.AsError(err, rpc.KindIO)
	}
	if err := format.Write(path, data); err != nil {
		return "", rpc.AsError(err, rpc.KindIO)
	}
	return path, nil
}

// namingMu keeps two screenshots from settling on the same free name.
var namingMu sync.Mutex

// savePicture writes a PNG and returns its absolute path. An output that is
// empty or ends with a separator is a folder, in which the picture gets a free name.
func savePicture(output string, data []byte) (string, error) {
	isFolder := output == "" || strings.HasSuffix(filepath.ToSlash(output), "/")
	if !isFolder {
		return save(disk.Picture, output, data)
	}
	namingMu.Lock()
	defer namingMu.Unlock()
	return save(disk.Picture, freePictureName(output), data)
}

func freePictureName(folder string) string {
	stem := filepath.Join(folder, "screenshot_"+realtime.Now().Format("20060102150405"))
	path := stem + ".png"
	for n := 2; exists(path); n++ {
		path = fmt.Sprintf("%s_%d.png", stem, n)
	}
	return path
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
