package process

import (
	"hash/crc32"
	"image"
	"image/draw"
	_ "image/gif" // A font's sheet may be in any of these formats.
	_ "image/jpeg"
	_ "image/png"
	"os"
	"path/filepath"

	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/internal/protocol/launch"
	"github.com/ebipilot/ebipilot/rpc"
)

// absoluteIfPossible leaves a path as it is if there is no working folder, as reading it will then say so.
func absoluteIfPossible(path string) string {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return path
	}
	return absolute
}

// readFontFiles returns what the game needs to know each font's file by, among the images that it makes.
func readFontFiles(fonts []launch.Font) (map[string]handoff.Pixels, error) {
	files := map[string]handoff.Pixels{}
	for _, font := range fonts {
		if !launch.FontIsFile(font) {
			continue
		}
		pixels, err := readPixels(font.Image)
		if err != nil {
			return nil, rpc.Errorf(rpc.KindUsage, "cannot read the font %s: %v", font.Image, err)
		}
		files[font.Image] = pixels
	}
	return files, nil
}

// readPixels converts a file's picture to RGBA as the engine does for a new image.
func readPixels(path string) (handoff.Pixels, error) {
	file, err := os.Open(path)
	if err != nil {
		return handoff.Pixels{}, err
	}
	defer func() { _ = file.Close() }()
	decoded, _, err := image.Decode(file)
	if err != nil {
		return handoff.Pixels{}, err
	}
	size := decoded.Bounds().Size()
	rgba := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(rgba, rgba.Rect, decoded, decoded.Bounds().Min, draw.Src)
	return handoff.Pixels{Width: size.X, Height: size.Y, Checksum: crc32.ChecksumIEEE(rgba.Pix)}, nil
}
