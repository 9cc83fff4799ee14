package vet

import (
	"go/types"
	"path"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol"
)

// This file has what is known of the engine's API and of the font libraries, in every v2 release.

const (
	engine       = protocol.EngineModule
	gameType     = engine + ".Game"
	imageType    = "*" + engine + ".Image"
	xFont        = "golang.org/x/image/font"
	freetypeFont = "github.com/golang/freetype/truetype"
)

// makers has the functions that are too costly to call in every frame.
var makers = map[string]Check{
	engine + ".NewImage":                          CheckNewImage,
	engine + ".NewImageWithOptions":               CheckNewImage,
	engine + ".NewImageFromImage":                 CheckNewImage,
	engine + ".NewImageFromImageWithOptions":      CheckNewImage,
	engine + "/ebitenutil.NewImageFromFile":       CheckNewImage,
	engine + "/ebitenutil.NewImageFromFileSystem": CheckNewImage,
	engine + "/ebitenutil.NewImageFromReader":     CheckNewImage,
	engine + "/ebitenutil.NewImageFromURL":        CheckNewImage,

	engine + ".NewShader": CheckNewShader,

	engine + "/text/v2.NewGoTextFaceSource":                CheckNewFont,
	engine + "/text/v2.NewGoTextFaceSourcesFromCollection": CheckNewFont,
	engine + "/text/v2.NewGoXFace":                         CheckNewFont,
	xFont + "/opentype.NewFace":                            CheckNewFont,
	xFont + "/opentype.Parse":                              CheckNewFont,
	xFont + "/opentype.ParseCollection":                    CheckNewFont,
	xFont + "/sfnt.Parse":                                  CheckNewFont,
	freetypeFont + ".NewFace":                              CheckNewFont,
	freetypeFont + ".Parse":                                CheckNewFont,
}

// decoders has the functions that need an image format to be registered, with the index of the
// argument that has the data or its name.
var decoders = map[string]int{
	"image.Decode":                                0,
	"image.DecodeConfig":                          0,
	engine + "/ebitenutil.NewImageFromFile":       0,
	engine + "/ebitenutil.NewImageFromFileSystem": 1,
	engine + "/ebitenutil.NewImageFromReader":     0,
	engine + "/ebitenutil.NewImageFromURL":        0,
}

// imageFormat is a format of image files.
type imageFormat struct {
	// name is what its decoder registers, and decoder is the package to import.
	name, decoder string
}

// formatOf returns the format that a file's name stands for.
func formatOf(file string) (_ imageFormat, known bool) {
	extension := strings.ToLower(path.Ext(file))
	switch extension {
	case ".jpg":
		return imageFormat{"jpeg", "image/jpeg"}, true
	case ".png", ".jpeg", ".gif":
		return imageFormat{extension[1:], "image/" + extension[1:]}, true
	case ".bmp", ".tiff", ".webp":
		return imageFormat{extension[1:], "golang.org/x/image/" + extension[1:]}, true
	}
	return imageFormat{}, false
}

var (
	runners = []string{engine + ".RunGame", engine + ".RunGameWithOptions", engine + "/mobile.SetGame",
		engine + "/mobile.SetGameWithOptions"}
	seeders = []string{"math/rand.NewSource", "math/rand.Seed", "(*math/rand.Rand).Seed",
		"math/rand/v2.NewPCG", "math/rand/v2.NewChaCha8", "(*math/rand/v2.PCG).Seed", "(*math/rand/v2.ChaCha8).Seed"}
)

// packageOf returns the import path of a function's package, or "" if it has none.
func packageOf(f *types.Func) string {
	if f == nil || f.Pkg() == nil {
		return ""
	}
	return f.Pkg().Path()
}

// isEngines reports whether a function is part of the engine, and not of its examples.
func isEngines(f *types.Func) bool {
	return protocol.Within(packageOf(f), engine) && !protocol.Within(packageOf(f), engine+"/examples")
}

func isImageMethod(f *types.Func) bool { return strings.HasPrefix(f.FullName(), "("+imageType+").") }

// readsJustPressed reports whether a function tells of input that is new in this tick.
func readsJustPressed(f *types.Func) bool {
	return packageOf(f) == engine+"/inpututil" && strings.Contains(f.Name(), "Just")
}

func readsPixels(f *types.Func) bool {
	return isImageMethod(f) && slices.Contains([]string{"At", "RGBA64At", "ReadPixels"}, f.Name())
}

// drawsOnFirstArgument reports whether a function has the GPU draw on its receiver or first argument.
func drawsOnFirstArgument(f *types.Func) bool {
	isDrawing := func(start string) bool { return strings.HasPrefix(f.Name(), start) }
	return isEngines(f) && slices.ContainsFunc([]string{"Draw", "Fill", "Stroke", "Clear", "DebugPrint"}, isDrawing)
}

// keepsNothing reports whether a function is known to keep its arguments nowhere but in its result.
func keepsNothing(f *types.Func) bool {
	return isEngines(f) || protocol.Within(packageOf(f), xFont) || packageOf(f) == freetypeFont
}

// isSteady reports whether a library function's result tends to stay the same from frame to frame, as
// long as its arguments do.
func isSteady(f *types.Func) bool {
	if packageOf(f) == engine {
		return f.Name() == "CursorPosition" || (strings.HasPrefix(f.Name(), "Is") && strings.HasSuffix(f.Name(), "Pressed"))
	}
	return f.FullName() != "math.Mod" && slices.Contains([]string{"math", "strings", "image"}, packageOf(f))
}

// passesData reports whether a function's results are made from its arguments, and from no other data of the game's.
func passesData(f *types.Func) bool {
	return slices.Contains([]string{
		"bufio", "bytes", "crypto/sha256", "embed", "encoding/binary", "io", "io/fs", "io/ioutil", "math/big", "os", "path",
		"path/filepath",
	}, packageOf(f))
}

// shortName returns a function's name as the source has it, such as text.Draw or Image.At.
func shortName(f *types.Func) string {
	receiver := f.Signature().Recv()
	if receiver == nil {
		return f.Pkg().Name() + "." + f.Name()
	}
	return typeName(receiver.Type()) + "." + f.Name()
}

// typeName returns the name of a type, or of what it points to, without its package.
func typeName(t types.Type) string {
	if named, isNamed := pointee(t).(*types.Named); isNamed {
		return named.Obj().Name()
	}
	return "struct"
}

// pointee returns what a pointer type points to, and any other type as it is.
func pointee(t types.Type) types.Type {
	if pointer, isPointer := t.Underlying().(*types.Pointer); isPointer {
		t = pointer.Elem()
	}
	return types.Unalias(t)
}

// typeID returns a name for a type that is the same in every package.
func typeID(t types.Type) string {
	if pointer, isPointer := types.Unalias(t).(*types.Pointer); isPointer {
		return "*" + typeID(pointer.Elem())
	}
	return types.Unalias(t).String()
}
