package scene

import (
	"image"
	"strings"
	"sync/atomic"
)

// Pen notes one string as its glyphs are drawn, and makes a label of each of its lines.
// It is for one goroutine. The zero Pen notes nothing.
type Pen struct {
	layer *Layer
	clip  box
	text  string
	// toLayer takes a glyph's box onto the layer.
	toLayer Affine

	// lineStart and lineEnd bound, in text, the line that the latest glyph belongs to.
	lineStart, lineEnd int
	// lineBox is the box around that line's glyphs so far.
	lineBox box
}

// Write returns a pen for a string whose glyphs m puts on l. Text that cannot be
// seen is given as "". The caller must End the pen; until then l notes no draws.
func (l *Layer) Write(text string, m Affine, clip image.Rectangle) Pen {
	readDue()
	mu.Lock()
	atomic.AddInt32(&l.pens, 1)
	l.spaced = l.spaced || strings.HasPrefix(text, " ")
	mu.Unlock()
	return Pen{
		layer:   l,
		clip:    boxOf(clip),
		text:    text,
		toLayer: m,
		lineBox: noBox,
	}
}

// Glyph notes the box of the glyph for the character at a byte's index.
func (p *Pen) Glyph(index int, x, y, width, height float32) {
	if index < 0 || index >= len(p.text) || p.text[index] == ' ' {
		return
	}
	if index < p.lineStart || index >= p.lineEnd {
		mu.Lock()
		p.endLine()
		mu.Unlock()
		p.lineStart, p.lineEnd = lineAround(p.text, index)
	}
	p.lineBox = p.lineBox.union(box{x0: x, y0: y, x1: x + width, y1: y + height})
}

// End follows the last glyph.
func (p *Pen) End() {
	if p.layer == nil {
		return
	}
	mu.Lock()
	p.endLine()
	p.layer.spaced = strings.HasSuffix(p.text, " ")
	atomic.AddInt32(&p.layer.pens, -1)
	mu.Unlock()
}

// endLine puts the current line on the layer.
func (p *Pen) endLine() {
	text := strings.TrimSpace(p.text[p.lineStart:p.lineEnd])
	glyphs := p.lineBox
	p.lineBox = noBox
	if text == "" || glyphs.empty() || p.layer.ignored {
		return
	}
	p.layer.writeLine(text, p.toLayer.apply(glyphs), p.clip)
}

// lastBatch numbers the batches of all images, as their labels may end up side by side.
var lastBatch uint32

// writeLine puts a line of a string on l, and among the frame's draws.
func (l *Layer) writeLine(text string, placed, clip box) {
	if l.batch == 0 {
		lastBatch++
		l.batch = lastBatch
	}
	l.labels.add(label{text: text, box: placed, afterSpace: l.spaced, batch: l.batch}, clip)
	l.spaced = false
	if !placed.intersect(clip).empty() {
		frame.add(record{kind: Text, target: l, box: placed, text: text})
	}
}

// lineAround returns the bounds of the line of text that has the byte at an index.
func lineAround(text string, index int) (start, end int) {
	earlierLines := strings.TrimRightFunc(text[:index], func(r rune) bool { return !isLineBreak(r) })
	start = len(earlierLines)
	toBreak := strings.IndexFunc(text[index:], isLineBreak)
	if toBreak < 0 {
		return start, len(text)
	}
	return start, index + toBreak
}

func isLineBreak(r rune) bool {
	switch r {
	case '\n', '\v', '\f', '\r', '\u0085', '\u2028', '\u2029':
		return true
	}
	return false
}
