package scene

import (
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"slices"
	"strings"
)

// Font is a sprite-sheet font that a user has declared.
type Font struct {
	name    string
	cell    image.Point
	letters []string
	// shownOn is the image that Place last put the font on.
	shownOn Source
	// found is true once the font has had an image, and until then missing says why not.
	found   bool
	missing error
}

var declaredFonts []*Font

// DeclareFont returns the font whose cells, row by row, have these letters. A space skips a cell, and
// line breaks are ignored. name is what messages call it.
func DeclareFont(name, letters string, cell image.Point) *Font {
	mu.Lock()
	defer mu.Unlock()
	font := &Font{name: name, cell: cell, missing: errors.New("the game has made no image with its pixels")}
	for _, letter := range letters {
		if !isLineBreak(letter) {
			font.letters = append(font.letters, strings.TrimSpace(string(letter)))
		}
	}
	declaredFonts = append(declaredFonts, font)
	return font
}

// UnreadFonts has a sentence for each declared font whose image has not been found so far.
func UnreadFonts() []string {
	mu.Lock()
	defer mu.Unlock()
	var unread []string
	for _, font := range declaredFonts {
		if !font.found {
			unread = append(unread, fmt.Sprintf("the font %s is not read: %v", font.name, font.missing))
		}
	}
	return unread
}

// Miss notes why the font's image cannot be found now. Any that it had before stays its sheet.
func (f *Font) Miss(why error) {
	mu.Lock()
	defer mu.Unlock()
	f.missing = why
}

// checkFits refuses the size of a sheet that cannot have all the font's letters.
func (f *Font) checkFits(size image.Point) error {
	cells := (size.X / f.cell.X) * (size.Y / f.cell.Y)
	if cells >= len(f.letters) {
		return nil
	}
	return fmt.Errorf("it is %dx%d, which holds %d cells of %dx%d, and there are %d letters",
		size.X, size.Y, cells, f.cell.X, f.cell.Y, len(f.letters))
}

// Place says which image is the font's sheet from now on. It fails if that is too small.
func (f *Font) Place(on Source) error {
	mu.Lock()
	defer mu.Unlock()
	if err := f.checkFits(on.Region.Size()); err != nil {
		return err
	}
	if on == f.shownOn {
		return nil
	}
	if old := f.shownOn.Layer; old != nil {
		old.sheets = slices.DeleteFunc(old.sheets, func(s sheet) bool { return s.font == f })
	}
	f.shownOn = on
	f.found = true
	on.Layer.sheets = append(on.Layer.sheets, f.sheetAt(on.Region))
	return nil
}

func (f *Font) sheetAt(region image.Rectangle) sheet {
	return sheet{region: region, cell: f.cell, letters: f.letters, font: f}
}

// awaitedFont is a font whose sheet is any image that is given certain pixels.
type awaitedFont struct {
	font     *Font
	size     image.Point
	checksum uint32
}

var awaitedFonts []awaitedFont

// Await makes the font's sheet of every image that is given RGBA pixels of this size and
// CRC-32. That finds a file's image however the game has loaded it.
func (f *Font) Await(size image.Point, checksum uint32) {
	mu.Lock()
	defer mu.Unlock()
	if err := f.checkFits(size); err != nil {
		f.missing = err
		return
	}
	awaitedFonts = append(awaitedFonts, awaitedFont{font: f, size: size, checksum: checksum})
}

// recognizeFonts notes whether the pixels that a region of l has been given are an awaited font's.
func (l *Layer) recognizeFonts(region image.Rectangle, pixels []byte) {
	for _, awaited := range awaitedFonts {
		if awaited.size != region.Size() {
			continue
		}
		l.sheets = slices.DeleteFunc(l.sheets, func(s sheet) bool { return s.font == awaited.font && s.region == region })
		if crc32.ChecksumIEEE(pixels) == awaited.checksum {
			awaited.font.found = true
			l.sheets = append(l.sheets, awaited.font.sheetAt(region))
		}
	}
}
