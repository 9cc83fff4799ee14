package agent

import "github.com/ebipilot/ebipilot/internal/game/scene"

// These follow text and draws from image to image.
type (
	// Layer is what is known of one of the engine's images.
	Layer = scene.Layer
	// LayerDraw is a draw onto a Layer.
	LayerDraw = scene.Draw
	// LayerDrawKind is how a LayerDraw was made.
	LayerDrawKind = scene.Kind
	// LayerSource is what a LayerDraw reads.
	LayerSource = scene.Source
	// LayerBlend is how a LayerDraw blends.
	LayerBlend = scene.Blend
	// Pen notes a string that is drawn onto a Layer.
	Pen = scene.Pen
	// Affine is where a Pen's glyphs go.
	Affine = scene.Affine
)

// The kinds of LayerDraw, and of LayerBlend.
const (
	DrawsImage     = scene.Image
	DrawsTriangles = scene.Triangles
	DrawsShader    = scene.Shader

	BlendsOver  = scene.Over
	BlendsCopy  = scene.Copy
	BlendsClear = scene.Clear
	BlendsMix   = scene.Mix
	BlendsMask  = scene.Mask
)

// NewLayer returns the Layer of a new image.
func NewLayer(width, height int) Layer { return scene.NewLayer(width, height) }

// SetScreen says which Layer the game's Draw is about to be given.
func SetScreen(l *Layer) { scene.SetScreen(l) }

// TracesDraws reports whether this frame's draws are kept with their stacks.
func TracesDraws() bool { return scene.Traces() }
