package images

import (
	"image"
	"slices"
	"sync"
)

// Counter counts draws, draw calls and the bytes of images. The engine's own figures depend on its
// atlases, and so on the garbage collector. These depend on the game's calls alone, and are the same in
// every run. The zero value is ready for use, and any goroutine may use it.
type Counter struct {
	mu     sync.Mutex
	counts Counts
	// held is the bytes of the images that have not been deallocated.
	held int64
	// period is how often Start has been called.
	period uint64

	// call is what the draws of the present draw call have in common, and the next two are those of its first.
	call     drawCall
	uniforms []uint32
	regions  [4]image.Rectangle
	// ignoresRegions is true once the call's shader is known not to read its sources' regions.
	ignoresRegions bool
}

// Counts is what has happened since [Counter.Start].
type Counts struct {
	Draws, DrawCalls int64
	// PeakBytes is the most that the images have taken at once.
	PeakBytes int64
}

// Tally is what a Counter keeps in each image. The zero value is that of a new image.
type Tally struct {
	// freed is true from the image's deallocation to its next use.
	freed   bool
	ignored bool
	// drawnOn is the last period in which the image was drawn on.
	drawnOn uint64
}

// Counted is an image as a Counter needs it. Its Tally is nil if there is no image.
type Counted struct {
	Tally *Tally
	Size  image.Point
	// Unmanaged is set if the image is never on an atlas.
	Unmanaged bool
}

// Program is one of the engine's shaders.
type Program interface {
	// PilotReadsRegions reports whether the shader reads its sources' regions. uniforms is how many values
	// a draw gives it.
	PilotReadsRegions(uniforms int) bool
}

// CountedDraw is a draw as a Counter needs it.
type CountedDraw struct {
	Target  Counted
	Sources [4]Counted
	Regions [4]image.Rectangle
	Shader  Program
	// Style stands for the blend and the fill rule.
	Style    uint64
	Uniforms []uint32
}

// drawCall is what two draws must have in common to be batched.
type drawCall struct {
	target *Tally
	// textures has each source that is a texture of its own, and nil for one on the shared atlas.
	textures [4]*Tally
	shader   Program
	style    uint64
}

// Start begins a period to count in.
func (c *Counter) Start() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.counts = Counts{}
	c.call = drawCall{}
	c.period++
}

// Counts returns the figures of the present period.
func (c *Counter) Counts() Counts {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.notePeak()
	return c.counts
}

func (c *Counter) notePeak() { c.counts.PeakBytes = max(c.counts.PeakBytes, c.held) }

// Made notes a new image.
func (c *Counter) Made(size image.Point) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.held += bytesOfImage(size)
}

// Ignore takes back Made, for an image that is not the game's.
func (c *Counter) Ignore(img Counted) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.release(img)
	img.Tally.ignored = true
}

// Deallocated notes that an image has been freed. It takes memory again once it is used.
func (c *Counter) Deallocated(img Counted) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.notePeak()
	c.release(img)
}

func (c *Counter) release(img Counted) {
	if !img.Tally.freed {
		img.Tally.freed = true
		c.held -= bytesOfImage(img.Size)
	}
}

// Written notes a write of pixels.
func (c *Counter) Written(img Counted) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.use(&img)
}

func (c *Counter) use(img *Counted) {
	if img.Tally.freed && !img.Tally.ignored {
		img.Tally.freed = false
		c.held += bytesOfImage(img.Size)
	}
}

// Drawn notes a draw. It batches draws as the engine would if one atlas held every image that can be on one.
func (c *Counter) Drawn(draw *CountedDraw) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.use(&draw.Target)
	draw.Target.Tally.drawnOn = c.period
	call := drawCall{target: draw.Target.Tally, shader: draw.Shader, style: draw.Style}
	for n := range draw.Sources {
		source := &draw.Sources[n]
		if source.Tally == nil {
			continue
		}
		c.use(source)
		// The engine moves an image that is drawn on away from the atlas of the sources.
		if source.Unmanaged || source.Tally.drawnOn == c.period {
			call.textures[n] = source.Tally
		}
	}

	c.counts.Draws++
	if call == c.call && slices.Equal(draw.Uniforms, c.uniforms) && c.canShareRegions(draw) {
		return
	}
	c.counts.DrawCalls++
	c.call = call
	c.uniforms = append(c.uniforms[:0], draw.Uniforms...)
	c.regions = draw.Regions
	c.ignoresRegions = false
}

// canShareRegions reports whether the regions of a draw's sources let it join the present call.
func (c *Counter) canShareRegions(draw *CountedDraw) bool {
	if c.ignoresRegions || draw.Regions == c.regions {
		return true
	}
	c.ignoresRegions = !draw.Shader.PilotReadsRegions(len(draw.Uniforms))
	return c.ignoresRegions
}
