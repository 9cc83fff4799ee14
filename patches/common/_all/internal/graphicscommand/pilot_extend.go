// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package graphicscommand

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2/internal/graphics"
	"github.com/hajimehoshi/ebiten/v2/internal/graphicsdriver"
	"github.com/hajimehoshi/ebiten/v2/internal/shaderir"
)

const (
	// pilotPreservedUniforms is how many values the engine itself gives every shader.
	pilotPreservedUniforms = 46

	// The values from pilotRegionsStart up to pilotRegionsEnd are the regions of the source images.
	pilotRegionsStart = 14
	pilotRegionsEnd   = 30
)

// pilotExtend merges a draw that fills all of its triangles into the last command, and reports
// whether it did. The engine would work out the draw's uniforms only to compare them, which for
// text and sprites is most of what queueing costs. This merges where they are sure to be equal.
func (q *commandQueue) pilotExtend(
	dst *Image, srcs *[graphics.ShaderSrcImageCount]*Image, vertices []float32, indices []uint32,
	blend graphicsdriver.Blend, dstRegion image.Rectangle, shader *Shader, uniforms []uint32,
) bool {
	if !pilotDefersRendering || len(q.commands) == 0 || len(uniforms) > 0 {
		return false
	}
	if mustUseDifferentVertexBuffer(q.tmpNumVertexFloats + len(vertices)) {
		return false
	}
	last, ok := q.commands[len(q.commands)-1].(*drawTrianglesCommand)
	if !ok {
		return false
	}
	if last.dst != dst || last.shader != shader || last.srcs != *srcs || last.blend != blend || !last.pilotFillsAll() {
		return false
	}
	region := &last.dstRegions[len(last.dstRegions)-1]
	if region.Region != dstRegion || len(last.uniforms) != pilotPreservedUniforms {
		return false
	}
	// Only the sources' regions can still make the uniforms differ.
	if !shader.pilotIgnoresRegions() {
		return false
	}

	q.vertices = append(q.vertices, vertices...)
	q.appendIndices(indices, uint32(q.tmpNumVertexFloats/graphics.VertexFloatCount))
	q.tmpNumVertexFloats += len(vertices)
	last.setVertices(q.lastVertices(len(vertices) + last.numVertices()))
	region.IndexCount += len(indices)
	return true
}

type pilotShaderInfo struct {
	shader         *Shader
	ignoresRegions bool
}

// pilotRecentShaders caches pilotIgnoresRegions for the last few shaders, newest first. Whatever
// guards the command queue guards it too.
var pilotRecentShaders [4]pilotShaderInfo

// pilotIgnoresRegions reports whether a shader never reads the regions of its source images.
func (s *Shader) pilotIgnoresRegions() bool {
	for i := range pilotRecentShaders {
		if pilotRecentShaders[i].shader == s {
			return pilotRecentShaders[i].ignoresRegions
		}
	}
	ignoresRegions := !PilotReadsRegions(s.ir, 0)
	copy(pilotRecentShaders[1:], pilotRecentShaders[:])
	pilotRecentShaders[0] = pilotShaderInfo{shader: s, ignoresRegions: ignoresRegions}
	return ignoresRegions
}

// pilotProbe is the buffer of PilotReadsRegions. Whatever guards the command queue guards it too.
var pilotProbe []uint32

// PilotReadsRegions reports whether a program reads the regions of its source images. uniforms is
// how many values a draw gives it, beside the engine's own.
func PilotReadsRegions(program *shaderir.Program, uniforms int) bool {
	length := pilotPreservedUniforms + uniforms
	pilotProbe = slices.Grow(pilotProbe[:0], length)[:length]
	regions := pilotProbe[pilotRegionsStart:pilotRegionsEnd]
	for i := range regions {
		regions[i] = 1
	}
	// This zeroes the values that the program does not read.
	program.FilterUniformVariables(pilotProbe)
	return slices.Contains(regions, 1)
}
