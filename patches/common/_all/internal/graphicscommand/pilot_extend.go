// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows) && !android && !ios && !nintendosdk && !playstation5

package graphicscommand

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2/internal/graphics"
	"github.com/hajimehoshi/ebiten/v2/internal/graphicsdriver"
)

// How many uniforms the engine gives every shader, and which hold the sources' regions.
const pilotPreserved, pilotRegionsFrom, pilotRegionsTo = 46, 14, 30

// pilotBlind remembers, for the last few shaders, whether they ignore those.
var pilotBlind [4]struct {
	shader *Shader
	blind  bool
}

// pilotExtend adds a draw to the last command if working out its uniforms could
// only show that it may. For text and sprites, that is most of what queueing costs.
func (q *commandQueue) pilotExtend(dst *Image, srcs *[graphics.ShaderSrcImageCount]*Image, vertices []float32, indices []uint32, blend graphicsdriver.Blend, dstRegion image.Rectangle, shader *Shader, uniforms []uint32, fillsAll bool) bool {
	if !pilotDefers || len(q.commands) == 0 || len(uniforms) > 0 || !fillsAll || mustUseDifferentVertexBuffer(q.tmpNumVertexFloats+len(vertices)) {
		return false
	}
	last, ok := q.commands[len(q.commands)-1].(*drawTrianglesCommand)
	if !ok || last.dst != dst || last.shader != shader || last.srcs != *srcs || last.blend != blend || !last.pilotFillsAll() {
		return false
	}
	region := &last.dstRegions[len(last.dstRegions)-1]
	if region.Region != dstRegion || len(last.uniforms) != pilotPreserved || !shader.pilotIsBlind() {
		return false
	}
	q.vertices = append(q.vertices, vertices...)
	q.appendIndices(indices, uint32(q.tmpNumVertexFloats/graphics.VertexFloatCount))
	q.tmpNumVertexFloats += len(vertices)
	last.setVertices(q.lastVertices(len(vertices) + last.numVertices()))
	region.IndexCount += len(indices)
	return true
}

func (s *Shader) pilotIsBlind() bool {
	for i := range pilotBlind {
		if pilotBlind[i].shader == s {
			return pilotBlind[i].blind
		}
	}
	var probe [pilotPreserved]uint32
	regions := probe[pilotRegionsFrom:pilotRegionsTo]
	for i := range regions {
		regions[i] = 1
	}
	s.ir.FilterUniformVariables(probe[:])
	copy(pilotBlind[1:], pilotBlind[:])
	pilotBlind[0].shader, pilotBlind[0].blind = s, !slices.Contains(regions, 1)
	return pilotBlind[0].blind
}
