package scene

import (
	"fmt"
	"hash/crc32"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// The tests' font has this fixed pitch and height.
const (
	pitch  = 7
	height = 13
)

func newScreen(t *testing.T) *Layer {
	t.Helper()
	screen := newTestLayer(1000, 1000)
	SetScreen(screen)
	t.Cleanup(func() {
		declaredFonts = nil
		awaitedFonts = nil
		layouts = nil
	})
	return screen
}

func boxAt(text string, x, y int) image.Rectangle {
	return image.Rect(x, y, x+pitch*len([]rune(text)), y+height)
}

func writeAt(l *Layer, text string, x, y int) { write(l, text, boxAt(text, x, y)) }

// writeLetters writes each letter by itself, a step from the last, and skips the spaces.
func writeLetters(l *Layer, text string, at, step image.Point) {
	for _, letter := range text {
		if letter != ' ' {
			writeAt(l, string(letter), at.X, at.Y)
		}
		at = at.Add(step)
	}
}

func wantTexts(t *testing.T, want ...string) {
	t.Helper()
	var got []string
	for _, line := range Lines() {
		got = append(got, line.Text)
	}
	if !slices.Equal(got, want) {
		t.Errorf("the screen shows %q, want %q", got, want)
	}
}

func wantFound(t *testing.T, text string, want ...image.Rectangle) {
	t.Helper()
	var got []image.Rectangle
	for _, line := range Find(Lines(), text) {
		got = append(got, line.Box)
	}
	if !slices.Equal(got, want) {
		t.Errorf("%q is found at %v, want %v", text, got, want)
	}
	if Shows(text) != (len(want) > 0) {
		t.Errorf("Shows(%q) is %v", text, Shows(text))
	}
}

func TestSearchTakesTypographyForPlain(t *testing.T) {
	screen := newScreen(t)
	const fancy = "“Don’t\u00a0save…”"
	writeAt(screen, fancy, 0, 0)
	writeAt(screen, "It's", 0, 100)
	writeAt(screen, "It’s", 0, 200)
	writeAt(screen, "Wait...", 0, 300)

	wantFound(t, `"Don't save..."`, boxAt(fancy, 0, 0))
	wantFound(t, "t save.", boxAt(fancy, 0, 0))
	wantFound(t, "Wait…", boxAt("Wait...", 0, 300))
	wantFound(t, "It's", boxAt("It's", 0, 100))
	wantFound(t, "It’s", boxAt("It’s", 0, 200))
	wantFound(t, "Dont")
	wantFound(t, "\u200b")
}

func TestSearchCrossesWrappedLines(t *testing.T) {
	screen := newScreen(t)
	for i, line := range []string{"You found the", "silver key of the under-", "world"} {
		writeAt(screen, line, 0, 15*i)
	}
	writeAt(screen, "gold ring", 300, 15)
	writeAt(screen, "far below", 0, 100)
	writeAt(screen, "銀の", 0, 200)
	writeAt(screen, "鍵だ", 0, 215)

	first := boxAt("You found the", 0, 0)
	second := boxAt("silver key of the under-", 0, 15)
	wantFound(t, "found the silver", first)
	wantFound(t, "the silver key", second)
	wantFound(t, "You found the\nsilver key of the underworld", second)
	wantFound(t, "under-world", second)
	wantFound(t, "銀の鍵", boxAt("銀の", 0, 200))
	for _, absent := range []string{"the gold", "thesilver", "world far", "found silver", "the silver lock"} {
		wantFound(t, absent)
	}

	writeAt(screen, "the silver key", 500, 500)
	wantFound(t, "the silver key", boxAt("the silver key", 500, 500))
}

func TestOnlyAShadowCountsOnce(t *testing.T) {
	for _, c := range []struct {
		text  string
		shift image.Point
		want  int
	}{
		{"+100", image.Pt(2, 2), 1},
		{"+100", image.Pt(-4, 0), 1},
		{"+100", image.Pt(0, 4), 1},
		{"+100", image.Pt(10, 0), 2},
		{"+100", image.Pt(0, 7), 2},
	} {
		screen := newScreen(t)
		writeAt(screen, c.text, 100+c.shift.X, 100+c.shift.Y)
		writeAt(screen, c.text, 100, 100)
		if found := Find(Lines(), c.text); len(found) != c.want {
			t.Errorf("two labels %v apart are found as %v", c.shift, found)
		}
	}
}

func TestLettersAreJoined(t *testing.T) {
	screen := newScreen(t)
	writeLetters(screen, "GAME OVER", image.Pt(0, 0), image.Pt(pitch, 0))
	writeLetters(screen, "HIGH UP", image.Pt(200, 100), image.Pt(0, 15))
	writeLetters(screen, "0021", image.Pt(100, 300), image.Pt(-pitch, 0))
	wantTexts(t, "GAME OVER", "HIGH UP", "1200")
	wantFound(t, "OVER", boxAt("OVER", 5*pitch, 0))

	// The line that is the text wins over one that has it.
	writeAt(screen, "NO GAME OVER YET", 0, 500)
	wantFound(t, "GAME OVER", boxAt("GAME OVER", 0, 0))
}

func TestGridsAndButtonsStayApart(t *testing.T) {
	screen := newScreen(t)
	writeLetters(screen, "123", image.Pt(0, 0), image.Pt(12, 0))
	writeLetters(screen, "456", image.Pt(100, 100), image.Pt(0, 14))
	writeLetters(screen, "ABC", image.Pt(0, 200), image.Pt(20, 0))
	for i, name := range []string{"Load", "Save"} {
		screen.Fill(image.Rect(35*i, 300, 35*i+32, 315), 1)
		writeAt(screen, name, 35*i, 300)
	}
	wantTexts(t, "1", "2", "3", "4", "5", "6", "A", "B", "C", "Load", "Save")
}

func TestADrawnSpaceIsBelieved(t *testing.T) {
	screen := newScreen(t)
	// The letters touch, so only the drawn space tells the words apart.
	x := 0
	for _, letter := range "of you" {
		writeAt(screen, string(letter), x, 0)
		if letter != ' ' {
			x += pitch
		}
	}
	wantTexts(t, "of you")
}

func randomWords(random *rand.Rand) []string {
	var words []string
	for range 1 + random.IntN(4) {
		var word []byte
		for range 3 + random.IntN(5) {
			word = append(word, byte('a'+random.IntN(8)))
		}
		words = append(words, string(word))
	}
	return words
}

func TestAnyWavyLineIsRead(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		screen := newScreen(t)
		line := strings.Join(randomWords(random), " ")
		shadow := random.IntN(3)
		phase := 7 * random.Float64()
		for i, letter := range line {
			y := 100 + int(5*math.Sin(phase+float64(i)/2))
			if letter != ' ' {
				writeAt(screen, string(letter), pitch*i+shadow, y+shadow)
				writeAt(screen, string(letter), pitch*i, y)
			}
		}
		wantTexts(t, line)
	}
}

func TestJoiningMovesNoLabelThatIsSearchedFor(t *testing.T) {
	joins := 0
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		screen := newScreen(t)
		places := map[string][]image.Rectangle{}
		for row := range 4 {
			x := 0
			for range 6 {
				text := fmt.Sprint(random.IntN(30))
				writeAt(screen, text, x, 16*row)
				places[text] = append(places[text], boxAt(text, x, 16*row))
				x += pitch*len(text) + random.IntN(12)
			}
		}
		joins += 24 - len(Lines())
		for text, want := range places {
			wantFound(t, text, want...)
		}
	}
	if joins < 1000 {
		t.Errorf("only %d labels were joined, so little was tested", joins)
	}
}

// cellDraw returns a draw of a part of source at its own size.
func cellDraw(source *Layer, part image.Rectangle, to image.Point) *Draw {
	d := quad(source, part.Sub(part.Min).Add(to), 1, Over)
	for i := range 4 {
		v := d.Vertices[i*d.Stride:]
		v[srcX] = float32(part.Min.X + i%2*part.Dx())
		v[srcY] = float32(part.Min.Y + i/2*part.Dy())
	}
	return d
}

// sheetLetters are in two rows of three cells of 8x8.
const sheetLetters = "AB \nL13"

// sheetDraws returns a draw for each letter of a text in sheetLetters.
func sheetDraws(sheet *Layer, text string, y int) []*Draw {
	var draws []*Draw
	for i, letter := range text {
		cell := strings.IndexRune(strings.ReplaceAll(sheetLetters, "\n", ""), letter)
		part := image.Rect(0, 0, 8, 8).Add(image.Pt(cell%3, cell/3).Mul(8))
		draws = append(draws, cellDraw(sheet, part, image.Pt(8*i, y)))
	}
	return draws
}

func TestASheetIsRead(t *testing.T) {
	screen := newScreen(t)
	sheet := newTestLayer(24, 16)
	font := DeclareFont("sheet", sheetLetters, image.Pt(8, 8))
	err := font.Place(Source{Layer: sheet, Region: image.Rect(0, 0, 24, 8)})
	if err == nil || !strings.Contains(err.Error(), "holds 3 cells of 8x8, and there are 6 letters") {
		t.Errorf("a small sheet gave %v", err)
	}
	if len(UnreadFonts()) != 1 {
		t.Error("the font is not said to be unread")
	}
	if err := font.Place(Source{Layer: sheet, Region: wholeOf(sheet)}); err != nil || len(UnreadFonts()) > 0 {
		t.Fatal(err, UnreadFonts())
	}

	for _, d := range sheetDraws(sheet, "BALL 13", 0) {
		screen.Draw(d)
	}
	batch := &Draw{Kind: Triangles, Clip: wholeOf(screen), Stride: len(vertex{})}
	for i, d := range sheetDraws(sheet, "ALL 3", 100) {
		batch.Sources = d.Sources
		batch.Vertices = append(batch.Vertices, d.Vertices...)
		for _, index := range d.Indices {
			batch.Indices = append(batch.Indices, index+4*uint32(i))
		}
	}
	screen.Draw(batch)
	// Neither the whole sheet nor one pixel of it is a letter.
	screen.Draw(cellDraw(sheet, wholeOf(sheet), image.Pt(0, 200)))
	screen.Draw(cellDraw(sheet, image.Rect(1, 1, 2, 2), image.Pt(0, 300)))
	wantTexts(t, "BALL 13", "ALL 3")
	wantFound(t, "3", image.Rect(48, 0, 56, 8), image.Rect(32, 100, 40, 108))
}

func TestASheetIsKnownByItsPixels(t *testing.T) {
	screen := newScreen(t)
	pixels := make([]byte, 4*24*16)
	pixels[3] = 1
	DeclareFont("font.png", sheetLetters, image.Pt(8, 8)).Await(image.Pt(24, 16), crc32.ChecksumIEEE(pixels))
	sheet := newTestLayer(24, 16)
	for i, text := range []string{"LAB", "ALL"} {
		sheet.WritePixels(wholeOf(sheet), pixels)
		for _, d := range sheetDraws(sheet, text, 100*i) {
			screen.Draw(d)
		}
		// With other pixels the image is no longer the font.
		pixels[0]++
	}
	wantTexts(t, "LAB")
}

// library draws strings as etxt does. Its letters touch, and its spaces have no width.
type library struct {
	glyphs map[rune]*Draw
}

func (f *library) drawRow(target *Layer, row string, y int) {
	x := 0
	for _, letter := range row {
		NoteLookup(letter, int(letter))
		if letter == ' ' {
			continue
		}
		if f.glyphs[letter] == nil {
			f.glyphs[letter] = quad(newTestLayer(pitch, height), image.Rectangle{}, 1, Over)
		}
		d := f.glyphs[letter]
		NoteGlyphImage(d.Sources[0], int(letter), y)
		for i := range 4 {
			d.Vertices[i*d.Stride+dstX] = float32(x + i%2*pitch)
			d.Vertices[i*d.Stride+dstY] = float32(y + i/2*height)
		}
		target.Draw(d)
		x += pitch
	}
}

func (f *library) draw(target *Layer, text string, wraps bool, y int, rows ...string) {
	BeginString(Source{Layer: target, Region: wholeOf(target)}, text, wraps)
	for i, row := range rows {
		f.drawRow(target, row, y+20*i)
	}
	EndString()
}

func TestALibrarysStringKeepsItsSpaces(t *testing.T) {
	screen := newScreen(t)
	f := library{glyphs: map[rune]*Draw{}}
	f.draw(screen, "a b\n\n a b c ", false, 0, "a b", "a b c")
	f.draw(screen, "one two one four", true, 100, "one two", "one four")
	f.draw(screen, "to the right", false, 200, "thgir eht ot")
	f.draw(screen, "cut off", false, 300, "ut o")
	f.draw(screen, "something else", false, 400, "xyz")
	f.drawRow(screen, "fed", 500)
	wantTexts(t, "a b", "a b c", "one two", "one four", "to the right", "cut off", "xyz", "fed")

	allocations := testing.AllocsPerRun(100, func() {
		BeginFrame()
		screen.Fill(wholeOf(screen), 0)
		f.draw(screen, "one two", false, 0, "one two")
	})
	if allocations > 0 {
		t.Errorf("a frame made %v allocations", allocations)
	}
}

func TestLaidOutGlyphsKeepTheirSpaces(t *testing.T) {
	screen := newScreen(t)
	f := library{glyphs: map[rune]*Draw{}}
	NoteLayout("first\nPress Start now")
	// A typewriter has got only so far.
	f.drawRow(screen, "Press St", 0)
	wantTexts(t, "Press St")
}
