// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows) && !android && !ios && !nintendosdk && !playstation5

package graphicscommand

import (
	"encoding/binary"
	"errors"
	"image"

	"github.com/ebipilot/ebipilot/rpc/agent"

	"github.com/hajimehoshi/ebiten/v2/internal/graphics"
	"github.com/hajimehoshi/ebiten/v2/internal/graphicsdriver"
	"github.com/hajimehoshi/ebiten/v2/internal/shaderir"
)

// pilotDevice gives the real driver the work that has turned out to be needed.
// It makes a texture or a shader only when that is first used.
type pilotDevice struct {
	driver graphicsdriver.Graphics
}

// pilotProgram is a shader's Handle.
type pilotProgram struct {
	ir       *shaderir.Program
	discards bool
	compiled graphicsdriver.Shader
}

func (d pilotDevice) Run(work func() error) error {
	return d.run(false, work)
}

func (d pilotDevice) run(present bool, work func() error) (err error) {
	runOnRenderThread(func() {
		if err = d.driver.Begin(); err == nil {
			err = errors.Join(work(), pilotEnd(d.driver, present))
		}
	}, true)
	return err
}

func (d pilotDevice) image(t *agent.Texture) (graphicsdriver.Image, error) {
	if t.Handle == nil {
		create := d.driver.NewImage
		if t.Screen {
			create = d.driver.NewScreenFramebufferImage
		}
		img, err := create(t.Width, t.Height)
		if err != nil {
			return nil, err
		}
		t.Handle = img
	}
	return t.Handle.(graphicsdriver.Image), nil
}

func (d pilotDevice) SetVertices(vertices []float32, indices []uint32) error {
	return d.driver.SetVertices(vertices, indices)
}

func (d pilotDevice) Draw(t agent.Triangles) error {
	dst, err := d.image(t.Dst)
	if err != nil {
		return err
	}
	var srcs [graphics.ShaderSrcImageCount]graphicsdriver.ImageID
	for i, src := range t.Srcs {
		if src == nil {
			continue
		}
		img, err := d.image(src)
		if err != nil {
			return err
		}
		srcs[i] = img.ID()
	}
	program := t.Shader.Handle.(*pilotProgram)
	if program.compiled == nil {
		if program.compiled, err = d.driver.NewShader(program.ir); err != nil {
			return err
		}
	}
	blend, rule := pilotUnstyle(t.Style)
	regions := []graphicsdriver.DstRegion{{Region: t.Clip, IndexCount: t.Count}}
	return pilotDraw(d.driver, dst.ID(), srcs, program.compiled.ID(), regions, t.First, blend, t.Uniforms, rule)
}

func (d pilotDevice) Write(t *agent.Texture, region image.Rectangle, pixels []byte) error {
	img, err := d.image(t)
	if err != nil {
		return err
	}
	return img.WritePixels([]graphicsdriver.PixelsArgs{{Pixels: pixels, Region: region}})
}

func (d pilotDevice) Free(handle any) {
	if program, ok := handle.(*pilotProgram); ok {
		handle = program.compiled
	}
	if made, ok := handle.(interface{ Dispose() }); ok {
		// A driver that has failed says so again at the next work.
		_ = d.Run(func() error {
			made.Dispose()
			return nil
		})
	}
}

func pilotStyle(b graphicsdriver.Blend, rule byte) uint64 {
	return binary.LittleEndian.Uint64([]byte{
		byte(b.BlendFactorSourceRGB), byte(b.BlendFactorSourceAlpha), byte(b.BlendFactorDestinationRGB), byte(b.BlendFactorDestinationAlpha),
		byte(b.BlendOperationRGB), byte(b.BlendOperationAlpha), rule, 0,
	})
}

func pilotUnstyle(style uint64) (_ graphicsdriver.Blend, rule byte) {
	b := binary.LittleEndian.AppendUint64(nil, style)
	return graphicsdriver.Blend{
		BlendFactorSourceRGB:        graphicsdriver.BlendFactor(b[0]),
		BlendFactorSourceAlpha:      graphicsdriver.BlendFactor(b[1]),
		BlendFactorDestinationRGB:   graphicsdriver.BlendFactor(b[2]),
		BlendFactorDestinationAlpha: graphicsdriver.BlendFactor(b[3]),
		BlendOperationRGB:           graphicsdriver.BlendOperation(b[4]),
		BlendOperationAlpha:         graphicsdriver.BlendOperation(b[5]),
	}, b[6]
}
