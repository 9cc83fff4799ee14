// Package scene follows text from where it is drawn, through any other images,
// onto the screen, and keeps a list of each frame's draws.
//
// Every image of the engine's has a Layer, and the patches report to it all that is done
// to the image. That is always on, since text may be drawn once and shown for ever after.
// So it runs for every draw of every game, and must allocate nothing once its lists have
// grown. Any goroutine may use the package.
//
// The files are:
//
//   - box.go: rectangles, and the transforms that move them.
//   - layer.go, labels.go: what is known of one image, and its list of lines of text.
//   - pen.go: how a string of the engine's text packages first gets onto an image.
//   - sheet.go, font.go: images that are letters, and the fonts that a user declares.
//   - layouts.go: the strings that a game has asked for the glyphs of.
//   - typeset.go: a string that a library draws from such images.
//   - draw.go, triangles.go: what a draw covers, and the text that it brings along.
//   - frame.go: the list of a frame's draws.
//   - text.go, join.go, spacing.go: reading the screen, and making lines of single letters and words.
//   - search.go, wrap.go, fold.go: finding a text among those lines.
//   - view.go, cover.go: where on the screen each draw ends up, and what hides it there.
//   - trace.go, pixel.go: the stacks of one frame's draws, and which of them made a pixel.
//   - origin.go: recognising the picture that an image was made from.
package scene
