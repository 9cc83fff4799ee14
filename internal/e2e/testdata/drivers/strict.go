package main

import (
	"errors"
	"sync/atomic"

	"github.com/hajimehoshi/ebiten/v2/internal/graphicsdriver"
)

// maxHeldBuffers is far more vertex buffers than one frame, or one batch of the render queue, needs.
const maxHeldBuffers = 32

// strictDriver passes its calls on to OpenGL, which allows nearly anything, and fails once one of them breaks
// a rule of the engine's drivers for Metal or DirectX. Each rule says where in those it comes from.
// A batch is the calls between a Begin and its End.
type strictDriver struct {
	graphicsdriver.Graphics

	hasWindow bool
	// broken is the first rule that was broken.
	broken error

	inBatch     bool
	hasVertices bool
	// screens has each image that was made for the screen, and screen is the last of them.
	screens map[graphicsdriver.ImageID]bool
	screen  graphicsdriver.ImageID
	// screenDrawn is set once this batch has drawn on the screen, and onScreen until it does anything else.
	screenDrawn bool
	onScreen    bool
	// heldBuffers counts the vertex buffers since the end of the last frame.
	heldBuffers int

	// failsReads makes each read of pixels fail, as on a device that has been lost.
	failsReads atomic.Bool

	presents      atomic.Int64
	vertexBuffers atomic.Int64
}

func (d *strictDriver) require(kept bool, otherwise string) {
	if !kept && d.broken == nil {
		d.broken = errors.New("strict driver: " + otherwise)
	}
}

// requireBatch is for any work. Metal's Begin makes the autorelease pool, and DirectX 12's opens the command lists.
func (d *strictDriver) requireBatch() {
	d.require(d.inBatch, "there is work outside Begin and End")
}

func (d *strictDriver) Begin() error {
	d.require(!d.inBatch, "Begin comes twice")
	d.inBatch = true
	return d.Graphics.Begin()
}

// end checks the end of a batch, and returns the first rule that has been broken so far.
func (d *strictDriver) end(present bool) error {
	d.requireBatch()
	if present {
		// DirectX's present fails without a swap chain. That of Metal does nothing without a command
		// buffer, and on v2.8 shows a drawable that nothing was drawn on if there is one.
		d.require(d.screenDrawn, "the screen is presented by a batch that has not drawn on it")
		d.presents.Add(1)
		d.heldBuffers = 0
	} else {
		// On v2.8 Metal's End lets go of the drawable. Later versions keep it, and clear it at the next draw.
		d.require(!d.screenDrawn, "the screen is drawn on by a batch that does not present it")
	}
	d.inBatch = false
	d.hasVertices = false
	d.screenDrawn = false
	d.onScreen = false
	return d.broken
}

func (d *strictDriver) SetVertices(vertices []float32, indices []uint32) error {
	d.requireBatch()
	// Metal takes the address of the first of each.
	d.require(len(vertices) > 0 && len(indices) > 0, "there are no vertices")
	// Metal and DirectX 12 take new buffers at each call, and reuse them only once their frame has ended.
	d.heldBuffers++
	d.require(d.heldBuffers <= maxHeldBuffers, "vertex buffers pile up, as no frame ends")
	d.hasVertices = true
	d.vertexBuffers.Add(1)
	return d.Graphics.SetVertices(vertices, indices)
}

func (d *strictDriver) draw(dst graphicsdriver.ImageID) {
	d.requireBatch()
	// The buffers of an earlier batch may have been reused.
	d.require(d.hasVertices, "a draw has no vertices from its own batch")
	if !d.screens[dst] {
		d.onScreen = false
		return
	}
	// DirectX's NewScreenFramebufferImage disposes of the screen before it.
	d.require(dst == d.screen, "a draw is on a screen that has been replaced")
	// Metal begins a render pass whenever the destination changes, and one on the screen clears it.
	d.require(d.onScreen || !d.screenDrawn, "drawing leaves the screen and returns to it")
	d.screenDrawn = true
	d.onScreen = true
}

func (d *strictDriver) NewImage(width, height int) (graphicsdriver.Image, error) {
	d.requireBatch()
	img, err := d.Graphics.NewImage(width, height)
	return strictImage{Image: img, driver: d}, err
}

func (d *strictDriver) NewScreenFramebufferImage(width, height int) (graphicsdriver.Image, error) {
	d.requireBatch()
	// DirectX makes a swap chain for the window here.
	d.require(d.hasWindow, "a screen is made without a window")
	img, err := d.Graphics.NewScreenFramebufferImage(width, height)
	if err != nil {
		return nil, err
	}
	if d.screens == nil {
		d.screens = map[graphicsdriver.ImageID]bool{}
	}
	d.screen = img.ID()
	d.screens[d.screen] = true
	return strictImage{Image: img, driver: d}, nil
}

// strictImage is an image of a strictDriver.
type strictImage struct {
	graphicsdriver.Image
	driver *strictDriver
}

// transfer checks a read or a write of pixels.
func (i strictImage) transfer() {
	i.driver.requireBatch()
	// Metal has no texture for the screen, and DirectX 12 returns an error.
	i.driver.require(!i.driver.screens[i.ID()], "the screen's pixels are read or written")
	// Metal ends its render pass.
	i.driver.onScreen = false
}

func (i strictImage) ReadPixels(args []graphicsdriver.PixelsArgs) error {
	i.transfer()
	if i.driver.failsReads.Load() {
		return errors.New("strict driver: the device is lost")
	}
	return i.Image.ReadPixels(args)
}

func (i strictImage) WritePixels(args []graphicsdriver.PixelsArgs) error {
	i.transfer()
	return i.Image.WritePixels(args)
}

func (i strictImage) Dispose() {
	i.driver.requireBatch()
	i.Image.Dispose()
}
