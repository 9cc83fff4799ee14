package sprites

import (
	"embed"
	"image"
	"image/draw"
	"io/fs"

	"github.com/ebipilot/ebipilot/internal/game/assets"
	"github.com/ebipilot/ebipilot/internal/game/scene"
)

var pictureExtensions = []string{".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp"}

// files finds the file that has an image's pixels, among those that the game embeds and those
// under its working folder. Going by pixels works however the game read the file. Files are
// decoded by the formats that the game has registered, and only those of a size that is asked for.
type files struct {
	embedded map[embed.FS]bool
	// folder is the working folder, and hasFolder is true once that has been listed.
	folder    fs.FS
	hasFolder bool
	// undecoded has the files by their pictures' sizes, until those are asked for.
	undecoded map[image.Point][]file
	names     map[scene.Fingerprint]string
	// unlisted has the trees that have yet to be gone through.
	unlisted []fs.FS
}

type file struct {
	tree fs.FS
	name string
}

func (f *files) addEmbedded(tree embed.FS) {
	if f.embedded == nil {
		f.embedded = map[embed.FS]bool{}
	}
	if !f.embedded[tree] {
		f.embedded[tree] = true
		f.unlisted = append(f.unlisted, tree)
	}
}

// nameOf returns the path of the first file that has a picture, or "".
func (f *files) nameOf(wanted scene.Fingerprint) string {
	if !f.hasFolder {
		f.hasFolder = true
		f.undecoded = map[image.Point][]file{}
		f.names = map[scene.Fingerprint]string{}
		f.unlisted = append(f.unlisted, f.folder)
	}
	for _, tree := range f.unlisted {
		f.list(tree)
	}
	f.unlisted = nil

	for _, candidate := range f.undecoded[wanted.Size] {
		if fingerprint, ok := candidate.fingerprint(); ok && f.names[fingerprint] == "" {
			f.names[fingerprint] = candidate.name
		}
	}
	delete(f.undecoded, wanted.Size)
	return f.names[wanted]
}

// list notes the size of each picture in a tree. What cannot be read simply names no image.
func (f *files) list(tree fs.FS) {
	for _, name := range assets.Files(tree, pictureExtensions) {
		found := file{tree: tree, name: name}
		if size, ok := found.size(); ok {
			f.undecoded[size] = append(f.undecoded[size], found)
		}
	}
}

func (f file) size() (_ image.Point, ok bool) {
	opened, err := f.tree.Open(f.name)
	if err != nil {
		return image.Point{}, false
	}
	defer func() { _ = opened.Close() }()
	config, _, err := image.DecodeConfig(opened)
	return image.Pt(config.Width, config.Height), err == nil
}

func (f file) fingerprint() (_ scene.Fingerprint, ok bool) {
	opened, err := f.tree.Open(f.name)
	if err != nil {
		return scene.Fingerprint{}, false
	}
	defer func() { _ = opened.Close() }()
	decoded, _, err := image.Decode(opened)
	if err != nil {
		return scene.Fingerprint{}, false
	}
	// The engine converts a picture in the same way.
	pixels := image.NewRGBA(image.Rectangle{Max: decoded.Bounds().Size()})
	draw.Draw(pixels, pixels.Rect, decoded, decoded.Bounds().Min, draw.Src)
	return scene.FingerprintOf(pixels), true
}
