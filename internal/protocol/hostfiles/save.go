package hostfiles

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

// Kind says what a file that is saved holds.
type Kind string

// The kinds of file that verbs make.
const (
	// Screenshot is a PNG. If its path is empty or ends with a separator, it gets a free name in that folder.
	Screenshot Kind = "screenshot"
	Film       Kind = "film"
	Sound      Kind = "sound"
	Profile    Kind = "profile"
)

var formats = map[Kind]disk.Format{
	Screenshot: disk.Picture,
	Film:       disk.Picture,
	Sound:      disk.Sound,
	Profile:    disk.Profile,
}

// output is a file to save.
type output struct {
	Kind Kind   `json:"kind"`
	Path string `json:"path"`
	Data []byte `json:"data"`
}

var saveJob = job[output, string]{name: "save", do: save}

// Save writes a file that a request asked for, and returns its absolute path. Every error is an *rpc.Error.
func (f Files) Save(kind Kind, path string, data []byte) (string, error) {
	return saveJob.run(f, output{Kind: kind, Path: path, Data: data})
}

// namingMu keeps two screenshots from settling on the same free name.
var namingMu sync.Mutex

func save(from folder, o output) (string, error) {
	path := from.resolve(o.Path)
	isFolder := path == "" || strings.HasSuffix(filepath.ToSlash(path), "/")
	if o.Kind == Screenshot && isFolder {
		namingMu.Lock()
		defer namingMu.Unlock()
		path = freePictureName(path)
	}
	path, err := filepath.Abs(path)
	if err == nil {
		err = formats[o.Kind].Write(path, o.Data)
	}
	if err != nil {
		return "", rpc.AsError(err, rpc.KindIO)
	}
	return path, nil
}

func freePictureName(dir string) string {
	stem := filepath.Join(dir, "screenshot_"+realtime.Now().Format("20060102150405"))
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
