// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package graphicscommand

import (
	"slices"
	"sync"

	"github.com/hajimehoshi/ebiten/v2/internal/builtinshader"
	"github.com/hajimehoshi/ebiten/v2/internal/shaderir"
)

// This file has what the render queue needs to know of a shader.

// pilotPlainShaders identifies the shaders that the engine draws an image with by default.
var pilotPlainShaders = sync.OnceValue(func() [][16]byte {
	return [][16]byte{
		pilotPlainShader(builtinshader.FilterNearest),
		pilotPlainShader(builtinshader.FilterLinear),
	}
})

// pilotReadsAtVertices reports whether a shader is known to read its source only where the
// triangles lie in it. A game's own shader can read anywhere in an atlas.
func pilotReadsAtVertices(program *shaderir.Program) bool {
	return slices.Contains(pilotPlainShaders(), PilotSourceOf(program))
}

// pilotProgramDiscards reports whether a shader has a discard statement anywhere.
func pilotProgramDiscards(program *shaderir.Program) bool {
	for _, function := range program.Funcs {
		if pilotBlockDiscards(function.Block) {
			return true
		}
	}
	return pilotBlockDiscards(program.FragmentFunc.Block)
}

func pilotBlockDiscards(block *shaderir.Block) bool {
	if block == nil {
		return false
	}
	for _, statement := range block.Stmts {
		if statement.Type == shaderir.Discard {
			return true
		}
		for _, inner := range statement.Blocks {
			if pilotBlockDiscards(inner) {
				return true
			}
		}
	}
	return false
}
