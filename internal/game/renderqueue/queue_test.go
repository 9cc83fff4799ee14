package renderqueue

import (
	"image"
	"os"
	"runtime"
	"slices"
	"testing"
)

// part is an image: a region of a texture.
type part struct {
	texture *Texture
	region  image.Rectangle
}

// painter draws on a queue as a game would.
type painter struct {
	t      *testing.T
	q      *Queue
	device *fakeDevice
	shader *Shader
}

func newPainter(t *testing.T) *painter {
	p := &painter{t: t, shader: &Shader{ReadsAtVertices: true}}
	p.q, p.device = newTestQueue(t)
	return p
}

func (p *painter) newImage() part { return part{texture: p.q.NewTexture(side, side), region: whole} }

func (p *painter) newSprite() part {
	sprite := p.newImage()
	p.q.Write(sprite.texture, whole, slices.Repeat([]byte{1}, wordSize*side*side))
	return sprite
}

func (p *painter) draw(dst, src part) {
	p.q.SetVertices(quad(dst.region, src.region), quadIndices)
	p.q.Draw(&Draw{
		Dst:      dst.texture,
		Srcs:     [Sources]*Texture{src.texture},
		Shader:   p.shader,
		Clip:     dst.region,
		Count:    indicesPerQuad,
		Replaces: src.texture == nil,
	})
}

func (p *painter) fill(dst part) { p.draw(dst, part{}) }

func (p *painter) frames(count int, draw func()) {
	for range count {
		draw()
		check(p.t, p.q.EndFrame())
	}
}

// wantJobs looks at an image, and checks how many jobs that takes.
func (p *painter) wantJobs(want int, seen part, look *Look) []byte {
	p.t.Helper()
	before := p.device.jobsDone
	pixels := read(p.t, p.q, seen.texture, seen.region, look)
	if got := p.device.jobsDone - before; got != want {
		p.t.Errorf("the look took %d jobs, not %d", got, want)
	}
	return pixels
}

func (p *painter) wantNothingRendered() {
	p.t.Helper()
	if p.device.jobsDone != 0 || p.device.mostTextures != 0 {
		p.t.Errorf("%d jobs were done on %d textures, though nobody has looked", p.device.jobsDone, p.device.mostTextures)
	}
}

func TestOnlyWhatIsSeenIsDone(t *testing.T) {
	p := newPainter(t)
	sprite, layer := p.newSprite(), p.newImage()
	trail, screen := p.newImage(), p.newImage()
	p.frames(10_000, func() {
		p.draw(trail, sprite)
		p.fill(layer)
		p.draw(layer, sprite)
		p.fill(screen)
		p.draw(screen, layer)
	})
	p.wantNothingRendered()
	p.wantJobs(3, layer, &Look{})
	p.wantJobs(2, screen, &Look{})
	p.wantJobs(10_000, trail, &Look{})
	if stats := p.q.meter.Stats(); stats.WaitingFrames != 0 || stats.Reads != 3 {
		t.Errorf("the figures are %+v", stats)
	}
}

func TestImagesInOneTextureDoNotDependOnEachOther(t *testing.T) {
	p := newPainter(t)
	atlas := p.newSprite().texture
	sprite := part{texture: atlas, region: left}
	layer := part{texture: atlas, region: right}
	trail := p.newImage()
	p.frames(1000, func() {
		p.fill(layer)
		p.draw(trail, sprite)
	})
	p.wantJobs(1+1000, trail, &Look{})
}

func TestFeedbackWaitsInASmallFileWithNoName(t *testing.T) {
	p := newPainter(t)
	frame, previous := p.newImage(), p.newImage()
	const frames = 20_000
	p.frames(frames, func() {
		frame, previous = previous, frame
		p.fill(frame)
		p.draw(frame, previous)
	})
	p.wantNothingRendered()
	if p.q.size > 1<<20 || p.q.backlog.size > 100*frames {
		t.Errorf("%d bytes are in memory, and %d in the file", p.q.size, p.q.backlog.size)
	}
	// Windows may list a removed file until it is closed.
	if names, err := os.ReadDir(p.q.backlog.dir); runtime.GOOS != "windows" && (err != nil || len(names) != 0) {
		t.Errorf("the folder has %v: %v", names, err)
	}
	p.wantJobs(2*frames, frame, &Look{})
	if info, err := p.q.backlog.file.(*os.File).Stat(); err != nil || info.Size() != 0 {
		t.Errorf("the file has not been emptied: %v", err)
	}
}

func TestABacklogThatIsPaintedOverIsNeverRendered(t *testing.T) {
	p := newPainter(t)
	sprite, trail := p.newSprite(), p.newImage()
	p.frames(5000, func() { p.draw(trail, sprite) })
	p.fill(trail)
	p.wantJobs(1, trail, &Look{})
	// Only the sprite's own pixels are left.
	if frames := p.q.meter.Stats().WaitingFrames; frames != 1 {
		t.Errorf("%d frames are waiting", frames)
	}
}

func TestALongLookFreesTexturesAsItGoes(t *testing.T) {
	p := newPainter(t)
	trail := p.newImage()
	p.frames(2000, func() {
		overlay := p.newImage()
		p.fill(overlay)
		p.draw(trail, overlay)
		p.q.ReleaseTexture(overlay.texture)
	})
	p.wantJobs(4000, trail, &Look{})
	if p.device.mostTextures > 1+framesPerBatch {
		t.Errorf("there were %d textures at once", p.device.mostTextures)
	}
}

func TestAQuickLookRendersTheFirstAndTheLatestFrames(t *testing.T) {
	draw := func(p *painter, frames int) part {
		sprite, trail := p.newSprite(), p.newImage()
		p.frames(1, func() { p.fill(trail) })
		p.frames(frames, func() { p.draw(trail, sprite) })
		return trail
	}
	short := newPainter(t)
	want := short.wantJobs(2+QuickFrames, draw(short, QuickFrames), &Look{})

	long := newPainter(t)
	trail := draw(long, 1000)
	look := &Look{Quick: true}
	got := long.wantJobs(2+QuickFrames, trail, look)
	if !slices.Equal(got, want) || look.Skipped != 1000-QuickFrames {
		t.Errorf("the look has skipped %d frames; its pixels are %v, not %v", look.Skipped, got, want)
	}
	long.wantJobs(2+1000, trail, &Look{})
}

func TestALookThatIsGivenUpLeavesTheRest(t *testing.T) {
	p := newPainter(t)
	sprite, trail := p.newSprite(), p.newImage()
	p.frames(1000, func() { p.draw(trail, sprite) })

	var seen Stats
	look := &Look{GivenUp: func() bool {
		seen = p.q.meter.Stats()
		return true
	}}
	p.wantJobs(1+framesPerBatch, trail, look)
	if !look.Unfinished || seen.FramesDone != framesPerBatch || seen.FramesToDo != 1000 {
		t.Errorf("the look was %+v, with the figures %+v", look, seen)
	}
	if after := p.q.meter.Stats(); after.FramesToDo != 0 {
		t.Errorf("afterwards the figures are %+v", after)
	}
	p.wantJobs(1000-framesPerBatch, trail, &Look{})
}

func TestMemoryIsBounded(t *testing.T) {
	for _, dir := range []string{t.TempDir(), os.DevNull} {
		p := newPainter(t)
		p.q.backlog.dir = dir
		pixels := make([]byte, 1<<20)
		p.frames(40, func() {
			p.q.Write(p.newImage().texture, whole, pixels)
			if p.q.size > 2*defaultLimits.memory || p.q.spareSize > maxSpare {
				t.Fatalf("it holds %d bytes, and %d spare", p.q.size, p.q.spareSize)
			}
		})
	}
}

func TestScreenIsDrawnAndPresentedInOneRun(t *testing.T) {
	// The counts put the screen's frame at every place in a batch, and the longest goes through the backlog.
	counts := []int{1000}
	for count := range 2*framesPerBatch + 1 {
		counts = append(counts, count)
	}
	for _, count := range counts {
		p := newPainter(t)
		sprite := p.newSprite()
		canvas := p.newImage()
		screen := p.newImage()
		screen.texture.Screen = true
		p.frames(count, func() { p.draw(canvas, sprite) })

		p.fill(screen)
		p.draw(screen, canvas)
		check(t, p.q.Present(screen.texture))
		if !slices.Equal(p.device.presented, []int{2}) {
			t.Errorf("after %d frames, the presents had %v draws on the screen", count, p.device.presented)
		}
	}
}
