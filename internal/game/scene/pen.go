package scene

import (
	"image"
	"strings"
)

// Pen notes one string as its glyphs are drawn. It is for one goroutine.
type Pen struct {
	layer *Layer
	clip  box
	text  string
	m     Affine

	// These are the line that the latest glyph was of, and the box of its glyphs so far.
	from, to int
	line     box
}

// Write returns a pen for a string whose glyphs m puts on l. Text that cannot be
// seen is given as "". The caller must End it.
func (l *Layer) Write(text string, m Affine, clip image.Rectangle) Pen {
	mu.Lock()
	l.writers++
	mu.Unlock()
	return Pen{layer: l, clip: boxOf(clip), text: text, m: m, line: nowhere}
}

func isBreak(r rune) bool {
	return r >= '\n' && r <= '\r' || r == '\u0085' || r == '\u2028' || r == '\u2029'
}

// Glyph notes the box of the glyph for the character at a byte's index.
func (p *Pen) Glyph(index int, x, y, width, height float32) {
	if index < 0 || index >= len(p.text) || p.text[index] == ' ' {
		return
	}
	if index < p.from || index >= p.to {
		mu.Lock()
		p.endLine()
		mu.Unlock()
		p.from, p.to = len(strings.TrimRightFunc(p.text[:index], func(r rune) bool { return !isBreak(r) })), len(p.text)
		if n := strings.IndexFunc(p.text[index:], isBreak); n >= 0 {
			p.to = index + n
		}
	}
	p.line = p.line.union(box{x, y, x + width, y + height})
}

func (p *Pen) endLine() {
	if text := strings.TrimSpace(p.text[p.from:p.to]); text != "" && !p.line.empty() && !p.layer.ignored {
		b := p.m.box(p.line)
		p.layer.add(text, b, p.clip)
		if !b.cut(p.clip).empty() {
			frame.add(entry{kind: Text, target: p.layer, box: b, text: text})
		}
	}
	p.line = nowhere
}

// End follows the last glyph.
func (p *Pen) End() {
	if p.layer == nil {
		return
	}
	mu.Lock()
	p.endLine()
	p.layer.writers--
	mu.Unlock()
}
