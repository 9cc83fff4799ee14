// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package graphicscommand

import (
	"encoding/binary"

	"github.com/hajimehoshi/ebiten/v2/internal/graphicsdriver"
)

// pilotFillAll is the fill rule that fills every triangle. From v2.10 on, a driver has no other.
const pilotFillAll = 0

// PilotPackStyle packs a blend and a fill rule into the Style of a draw, so that the agent's
// queue can carry them without knowing the engine's types.
func PilotPackStyle(blend graphicsdriver.Blend, fillRule byte) uint64 {
	packed := [8]byte{
		0: byte(blend.BlendFactorSourceRGB),
		1: byte(blend.BlendFactorSourceAlpha),
		2: byte(blend.BlendFactorDestinationRGB),
		3: byte(blend.BlendFactorDestinationAlpha),
		4: byte(blend.BlendOperationRGB),
		5: byte(blend.BlendOperationAlpha),
		6: fillRule,
	}
	return binary.LittleEndian.Uint64(packed[:])
}

// pilotUnpackStyle undoes PilotPackStyle.
func pilotUnpackStyle(style uint64) (blend graphicsdriver.Blend, fillRule byte) {
	var packed [8]byte
	binary.LittleEndian.PutUint64(packed[:], style)
	blend = graphicsdriver.Blend{
		BlendFactorSourceRGB:        graphicsdriver.BlendFactor(packed[0]),
		BlendFactorSourceAlpha:      graphicsdriver.BlendFactor(packed[1]),
		BlendFactorDestinationRGB:   graphicsdriver.BlendFactor(packed[2]),
		BlendFactorDestinationAlpha: graphicsdriver.BlendFactor(packed[3]),
		BlendOperationRGB:           graphicsdriver.BlendOperation(packed[4]),
		BlendOperationAlpha:         graphicsdriver.BlendOperation(packed[5]),
	}
	return blend, packed[6]
}
