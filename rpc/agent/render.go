package agent

import (
	"image"

	"github.com/ebipilot/ebipilot/internal/game/gameproc"
	"github.com/ebipilot/ebipilot/internal/game/images"
	"github.com/ebipilot/ebipilot/internal/game/renderqueue"
)

// Any goroutine may call the functions in this file, also before RunGame.

// These put rendering off until someone looks.
type (
	// RenderQueue is rendering that has been put off.
	RenderQueue = renderqueue.Queue
	// RenderDevice is where a RenderQueue's work goes in the end.
	RenderDevice = renderqueue.Device
	// Texture is one of the engine's textures, in a RenderQueue.
	Texture = renderqueue.Texture
	// Shader is one of the engine's shaders, in a RenderQueue.
	Shader = renderqueue.Shader
	// Triangles is a draw for a RenderQueue.
	Triangles = renderqueue.Draw
	// Look says how a RenderQueue is to read pixels.
	Look = renderqueue.Look
)

// DefersRendering reports whether rendering is to go through a RenderQueue.
func DefersRendering() bool { return gameproc.This().DefersRendering() }

// DropsAtDriver reports whether the commands are to be thrown away in place of that, to measure the rest.
func DropsAtDriver() bool { return gameproc.This().DropsAtDriver }

// NewRenderQueue returns a queue for vertices of stride floats.
func NewRenderQueue(device RenderDevice, stride int) *RenderQueue {
	return gameproc.This().NewRenderQueue(device, stride)
}

// RenderMeter returns what keeps the figures of this process's rendering.
func RenderMeter() *renderqueue.Meter { return &gameproc.This().Rendering }

// These follow an image's pixels without rendering them.
type (
	// ImageHash stands for the commands that have led to an image's pixels.
	ImageHash = images.Hash
	// ImageCommand is a draw for an ImageHash.
	ImageCommand = images.Command
)

// These count draws, draw calls and the bytes of images.
type (
	// ImageTally is what the counter keeps in each image.
	ImageTally = images.Tally
	// CountedImage is an image for the counter.
	CountedImage = images.Counted
	// CountedDraw is a draw for the counter.
	CountedDraw = images.CountedDraw
)

// ImageCounter returns this process's counter.
func ImageCounter() *images.Counter { return &gameproc.This().Images }

// HashesImages reports whether each image is to keep an ImageHash.
func HashesImages() bool { return gameproc.This().Config.Lockstep != nil }

// The levels at which draws can be discarded.
const (
	DiscardPixels     = images.Pixels
	DiscardScene      = images.Scene
	DiscardEverything = images.Everything
)

// Discards reports whether draws are being discarded at this level, or at one beyond it.
func Discards(level images.Discard) bool { return images.Discards(level) }

// ReadDiscarded is called before the pixels are read of an image that has had a draw discarded.
func ReadDiscarded() { gameproc.This().ReadDiscarded() }

// ImageMade notes a new image, and reports whether it should stay out of the engine's atlases.
func ImageMade(width, height int) bool {
	process := gameproc.This()
	return process.Launched() && process.Churn.Made(image.Pt(width, height), process.Tick())
}

// ImageDeallocated notes an image that the game has freed.
func ImageDeallocated(width, height int) { gameproc.This().Churn.Deallocated(image.Pt(width, height)) }
