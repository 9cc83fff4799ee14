// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package graphicscommand

import (
	"errors"
	"image"

	"github.com/ebipilot/ebipilot/rpc/agent"

	"github.com/hajimehoshi/ebiten/v2/internal/graphicsdriver"
	"github.com/hajimehoshi/ebiten/v2/internal/shaderir"
)

// pilotDevice gives the real driver the queued work that has turned out to be needed. It makes
// a texture or a shader only when that is first used. SetVertices, Draw, Write and Read may be
// called only from the function given to Run or Present, which runs on the render thread.
type pilotDevice struct {
	driver graphicsdriver.Graphics
}

// pilotProgram is the Handle of an agent.Shader.
type pilotProgram struct {
	ir *shaderir.Program
	// discards is set if the shader may leave a pixel as it was.
	discards bool
	// compiled is nil until the first draw with the shader is run.
	compiled graphicsdriver.Shader
}

// Run does some work on the render thread, between the driver's Begin and End, and waits for it.
func (d pilotDevice) Run(work func() error) error {
	return d.run(work, false)
}

// Present is Run with an End that shows the screen.
func (d pilotDevice) Present(work func() error) error {
	return d.run(work, true)
}

func (d pilotDevice) run(work func() error, present bool) error {
	var err error
	runOnRenderThread(func() {
		err = d.driver.Begin()
		if err != nil {
			return
		}
		workErr := work()
		endErr := pilotEnd(d.driver, present)
		err = errors.Join(workErr, endErr)
	}, true)
	return err
}

// image returns the real driver's image for a texture, and makes it if need be.
func (d pilotDevice) image(texture *agent.Texture) (graphicsdriver.Image, error) {
	if texture.Handle != nil {
		return texture.Handle.(graphicsdriver.Image), nil
	}
	create := d.driver.NewImage
	if texture.Screen {
		create = d.driver.NewScreenFramebufferImage
	}
	img, err := create(texture.Width, texture.Height)
	if err != nil {
		return nil, err
	}
	texture.Handle = img
	return img, nil
}

// shader returns the real driver's shader for one of the queue's, and compiles it if need be.
func (d pilotDevice) shader(shader *agent.Shader) (graphicsdriver.Shader, error) {
	program := shader.Handle.(*pilotProgram)
	if program.compiled != nil {
		return program.compiled, nil
	}
	compiled, err := d.driver.NewShader(program.ir)
	if err != nil {
		return nil, err
	}
	program.compiled = compiled
	return compiled, nil
}

func (d pilotDevice) SetVertices(vertices []float32, indices []uint32) error {
	return d.driver.SetVertices(vertices, indices)
}

func (d pilotDevice) Draw(triangles agent.Triangles) error {
	dst, err := d.image(triangles.Dst)
	if err != nil {
		return err
	}
	call := pilotDrawCall{
		dst:         dst.ID(),
		regions:     []graphicsdriver.DstRegion{{Region: triangles.Clip, IndexCount: triangles.Count}},
		indexOffset: triangles.First,
		uniforms:    triangles.Uniforms,
	}
	call.blend, call.fillRule = pilotUnpackStyle(triangles.Style)
	for i, src := range triangles.Srcs {
		if src == nil {
			continue
		}
		img, err := d.image(src)
		if err != nil {
			return err
		}
		call.srcs[i] = img.ID()
	}
	shader, err := d.shader(triangles.Shader)
	if err != nil {
		return err
	}
	call.shader = shader.ID()
	return call.sendTo(d.driver)
}

func (d pilotDevice) Write(texture *agent.Texture, region image.Rectangle, pixels []byte) error {
	img, err := d.image(texture)
	if err != nil {
		return err
	}
	return img.WritePixels([]graphicsdriver.PixelsArgs{{Pixels: pixels, Region: region}})
}

func (d pilotDevice) Read(texture *agent.Texture, region image.Rectangle, pixels []byte) error {
	img, err := d.image(texture)
	if err != nil {
		return err
	}
	return img.ReadPixels([]graphicsdriver.PixelsArgs{{Pixels: pixels, Region: region}})
}

// Free disposes of what the real driver has made, if anything, for a texture's or a shader's Handle.
func (d pilotDevice) Free(handle any) {
	if program, ok := handle.(*pilotProgram); ok {
		handle = program.compiled
	}
	made, ok := handle.(interface{ Dispose() })
	if !ok {
		return
	}
	// The error can be dropped, as a driver that has failed says so again at the next work.
	_ = d.Run(func() error {
		made.Dispose()
		return nil
	})
}
