package golden

import (
	"fmt"
	"path/filepath"
	"strings"
	"unicode"
)

// maxAdvisedTolerance is a quarter of a channel's range. A larger tolerance would hide most real changes.
const maxAdvisedTolerance = 64

// familyOf returns a renderer's name as part of a file's name, such as "llvmpipe" or "metal". It leaves out
// the versions and the bus that OpenGL adds, so that a golden outlasts an upgrade of the driver.
func familyOf(renderer string) string {
	if strings.Contains(renderer, "SwiftShader") {
		// A browser puts "ANGLE" first, for its software renderer as for every GPU.
		return "swiftshader"
	}
	name, _, _ := strings.Cut(renderer, " (")
	name, _, _ = strings.Cut(name, "/")
	separates := func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return strings.Join(strings.FieldsFunc(strings.ToLower(name), separates), "-")
}

// ownPath returns the file of a renderer's own golden, given that of the shared one. It returns "" if
// the renderer is not known.
func ownPath(shared, renderer string) string {
	family := familyOf(renderer)
	if family == "" {
		return ""
	}
	return strings.TrimSuffix(shared, ".png") + "@" + family + ".png"
}

// needsOwn reports whether this renderer is of another family than the one that made the shared golden.
func (c checker) needsOwn(expected Origin) bool {
	return c.ownPath != "" && c.path != c.ownPath && familyOf(expected.Renderer) != familyOf(c.actual.origin.Renderer)
}

// rendererNote returns the lines of a mismatch that name the renderers, unless they are the same, and say
// what would accept the picture.
func (c checker) rendererNote(expected rendering, verdict Verdict) string {
	was := expected.origin.Renderer
	now := c.actual.origin.Renderer
	// No renderer changes a picture's size.
	if now == "" || was == now || expected.picture.Rect != c.actual.picture.Rect {
		return ""
	}
	note := fmt.Sprintf("\nThe golden was rendered by %s and this by %s, and renderers differ in details.", was, now)
	if was == "" {
		const format = "\nThis was rendered by %s. The golden does not say by what, and renderers differ in details."
		note = fmt.Sprintf(format, now)
	}
	note += "\nIf that is the cause, "
	if verdict.Largest <= maxAdvisedTolerance {
		note += fmt.Sprintf("tolerance %d or ", verdict.Largest)
	}
	note += fmt.Sprintf("max_pixels %d allows it", verdict.Pixels)
	if c.needsOwn(expected.origin) {
		note += ", or an update with per_renderer keeps this picture as " + filepath.Base(c.ownPath)
	}
	return note + "."
}
