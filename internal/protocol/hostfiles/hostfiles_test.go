package hostfiles

import (
	"errors"
	"image"
	"image/color"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ebipilot/ebipilot/internal/protocol/bridge"
	"github.com/ebipilot/ebipilot/internal/protocol/golden"
	"github.com/ebipilot/ebipilot/internal/protocol/picture"
	"github.com/ebipilot/ebipilot/rpc"
)

// onBothSides runs a test with the files of a native game and with those of a page. The game runs in dir, which has
// a.txt, levels/1.txt and levels/2.txt.
func onBothSides(t *testing.T, test func(t *testing.T, files Files, dir string)) {
	t.Run("native", func(t *testing.T) {
		dir := gameFolder(t)
		t.Chdir(dir)
		test(t, Files{}, dir)
	})
	t.Run("page", func(t *testing.T) {
		dir := gameFolder(t)
		// The owner's own folder must play no part.
		t.Chdir(t.TempDir())
		var page, owner *bridge.Peer
		page = bridge.NewPeer(func(text []byte) { noError(t, owner.Receive(text)) })
		owner = bridge.NewPeer(func(text []byte) { noError(t, page.Receive(text)) })
		Serve(owner, dir)
		test(t, Files{Owner: page}, dir)
	})
}

func gameFolder(t *testing.T) string {
	dir := t.TempDir()
	noError(t, os.CopyFS(dir, fstest.MapFS{
		"a.txt":        {Data: []byte("a")},
		"levels/1.txt": {Data: []byte("one")},
		"levels/2.txt": {},
	}))
	return dir
}

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Error(err)
	}
}

func TestTheWorkingFolderIsAFileSystem(t *testing.T) {
	onBothSides(t, func(t *testing.T, files Files, _ string) {
		folder := files.WorkingFolder()
		noError(t, fstest.TestFS(folder, "a.txt", "levels/1.txt", "levels/2.txt"))
		if _, err := fs.ReadFile(folder, "levels/3.txt"); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("a missing file gives %v", err)
		}
	})
}

func TestDroppedFilesLieSideBySide(t *testing.T) {
	onBothSides(t, func(t *testing.T, files Files, dir string) {
		var paths []string
		for _, name := range []string{"levels", filepath.Join("levels", "1.txt"), filepath.Join(dir, "a.txt")} {
			path, err := files.Find(name)
			noError(t, err)
			paths = append(paths, path)
		}
		dropped := files.Dropped(append(paths, filepath.Join(dir, "gone.txt")))
		noError(t, fstest.TestFS(dropped, "1.txt", "a.txt", "levels/2.txt"))
		if text, err := fs.ReadFile(dropped, "levels/1.txt"); string(text) != "one" {
			t.Errorf("got %q, %v", text, err)
		}
		if _, err := files.Find("gone.txt"); rpc.AsError(err, rpc.KindIO).Kind != rpc.KindNotFound {
			t.Errorf("a missing file gives %v", err)
		}
	})
}

func screen(shade uint8) *image.RGBA {
	pixels := image.NewRGBA(image.Rect(0, 0, 2, 1))
	pixels.SetRGBA(0, 0, color.RGBA{A: 255})
	pixels.SetRGBA(1, 0, color.RGBA{R: shade, A: 255})
	return pixels
}

func TestScreenshotsInAFolderGetFreeNames(t *testing.T) {
	onBothSides(t, func(t *testing.T, files Files, dir string) {
		for _, content := range []string{"first", "second"} {
			path, err := files.Save(Screenshot, "shots/", []byte(content))
			noError(t, err)
			if !strings.HasPrefix(path, filepath.Join(dir, "shots", "screenshot_")) {
				t.Errorf("the path is %s", path)
			}
		}
		if saved, err := os.ReadDir(filepath.Join(dir, "shots")); len(saved) != 2 {
			t.Errorf("the folder has %v, %v", saved, err)
		}
	})
}

func TestAGoldenIsKeptInTheGamesFolder(t *testing.T) {
	onBothSides(t, func(t *testing.T, files Files, dir string) {
		title := rpc.Golden{Name: "title"}
		written, err := files.CheckPicture(rpc.Golden{Name: "title", Update: true}, screen(200), golden.Origin{})
		noError(t, err)
		if want := filepath.Join(dir, "testdata", "title.png"); written.Path != want {
			t.Errorf("the golden is %s, want %s", written.Path, want)
		}
		if read, err := files.ReadPNG("testdata/title.png"); !reflect.DeepEqual(read, screen(200)) {
			t.Errorf("the golden reads as %v, %v", read, err)
		}
		_, err = files.CheckPicture(title, screen(200), golden.Origin{})
		noError(t, err)

		_, err = files.CheckPicture(title, screen(9), golden.Origin{})
		if err == nil || rpc.AsError(err, rpc.KindIO).Kind != rpc.KindExpectation {
			t.Errorf("another picture gives %v", err)
		}
		marked := files.DifferingPixels(title, written.Path, screen(9))
		if marked.RGBAAt(0, 0) == picture.MarkedColor || marked.RGBAAt(1, 0) != picture.MarkedColor {
			t.Errorf("the differences are %v", marked.Pix)
		}
	})
}
