package launch

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/expr"
	"github.com/ebipilot/ebipilot/rpc"
)

// Font declares a sprite-sheet font, so that text drawn from it can be read. Users know it as script.Font.
type Font struct {
	// Image is the state path of the sheet's *ebiten.Image, or the PNG, GIF or JPEG file that the game loads it from.
	Image string `json:"image"`
	// Letters has the character of each cell, row by row. A space skips a cell, and line breaks are ignored.
	Letters string `json:"letters"`
	// Cell is the size of each cell, such as "8x16".
	Cell string `json:"cell"`
}

// fontExtensions tell a file from a state path.
var fontExtensions = []string{".png", ".gif", ".jpg", ".jpeg"}

// FontIsFile reports whether a font's image is a file.
func FontIsFile(font Font) bool {
	return slices.Contains(fontExtensions, strings.ToLower(filepath.Ext(font.Image)))
}

// moveFonts returns fonts with the path of each file changed by move.
func moveFonts(fonts []Font, move func(path string) string) []Font {
	moved := slices.Clone(fonts)
	for i, font := range moved {
		if FontIsFile(font) {
			moved[i].Image = move(font.Image)
		}
	}
	return moved
}

// CheckFont refuses a font that could not be read in any game.
func CheckFont(font Font) error {
	if font.Image == "" {
		return errors.New("a font needs an image: a state path, or a PNG, GIF or JPEG file")
	}
	if !FontIsFile(font) {
		if _, err := expr.ParsePath(font.Image); err != nil {
			return fmt.Errorf("the font's image %q is neither a PNG, GIF or JPEG file nor a state path: %w", font.Image, err)
		}
	}
	if strings.TrimSpace(font.Letters) == "" {
		return fmt.Errorf("the font %s needs letters: the character of each cell, row by row", font.Image)
	}
	if _, err := rpc.ParseSize(font.Cell); err != nil {
		return fmt.Errorf("the font %s needs a cell of WIDTHxHEIGHT pixels, as in 8x16; not %q", font.Image, font.Cell)
	}
	return nil
}
