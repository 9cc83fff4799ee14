// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows) && !android && !ios && !nintendosdk && !playstation5

package graphicscommand

import (
	"slices"

	"github.com/ebipilot/ebipilot/rpc/agent"

	"github.com/hajimehoshi/ebiten/v2/internal/graphics"
	"github.com/hajimehoshi/ebiten/v2/internal/graphicsdriver"
	"github.com/hajimehoshi/ebiten/v2/internal/shaderir"
)

var (
	pilotDefers    = agent.DefersRendering()
	thePilotDriver *pilotDriver
)

// pilotDefer returns the driver to flush to, whether to wait for it, and how to
// get to its thread. Queueing needs no thread of its own.
func pilotDefer(driver graphicsdriver.Graphics, sync bool) (graphicsdriver.Graphics, bool, func(func(), bool)) {
	if !pilotDefers {
		return driver, sync, runOnRenderThread
	}
	if thePilotDriver == nil {
		thePilotDriver = &pilotDriver{Graphics: driver, device: pilotDevice{driver}}
		thePilotDriver.queue = agent.NewRenderQueue(thePilotDriver.device, graphics.VertexFloatCount)
	}
	return thePilotDriver, true, func(f func(), _ bool) { f() }
}

// pilotDriver is a driver that only queues its work, until pixels are read or shown.
type pilotDriver struct {
	graphicsdriver.Graphics

	device   pilotDevice
	queue    *agent.RenderQueue
	textures pilotTable[agent.Texture]
	shaders  pilotTable[agent.Shader]

	// screen is set if that has been drawn on since it was last shown.
	screen *agent.Texture
}

// pilotTable gives things IDs from 1, and reuses them.
type pilotTable[T any] struct {
	items []*T
	free  []int
}

func (t *pilotTable[T]) add(item *T) int {
	if len(t.free) == 0 {
		t.items = append(t.items, item)
		return len(t.items)
	}
	id := t.free[len(t.free)-1]
	t.items[id-1], t.free = item, t.free[:len(t.free)-1]
	return id
}

func (t *pilotTable[T]) get(id int) *T {
	if id == 0 {
		return nil
	}
	return t.items[id-1]
}

func (t *pilotTable[T]) remove(id int) *T {
	item := t.get(id)
	t.items[id-1], t.free = nil, append(t.free, id)
	return item
}

func (d *pilotDriver) Begin() error {
	return nil
}

func (d *pilotDriver) end(present bool) error {
	if screen := d.screen; present && screen != nil {
		d.screen = nil
		if err := d.queue.Settle(screen); err != nil {
			return err
		}
		if err := d.device.run(true, func() error { return nil }); err != nil {
			return err
		}
	}
	return d.queue.EndFrame()
}

func (d *pilotDriver) SetVsyncEnabled(enabled bool) {
	runOnRenderThread(func() {
		d.Graphics.SetVsyncEnabled(enabled)
	}, true)
}

func (d *pilotDriver) SetVertices(vertices []float32, indices []uint32) error {
	d.queue.SetVertices(vertices, indices)
	return nil
}

func (d *pilotDriver) NewImage(width, height int) (graphicsdriver.Image, error) {
	return pilotImage{d, d.textures.add(&agent.Texture{Width: width, Height: height})}, nil
}

func (d *pilotDriver) NewScreenFramebufferImage(width, height int) (graphicsdriver.Image, error) {
	return pilotImage{d, d.textures.add(&agent.Texture{Width: width, Height: height, Screen: true})}, nil
}

func (d *pilotDriver) NewShader(program *shaderir.Program) (graphicsdriver.Shader, error) {
	discards := pilotDiscards(program.FragmentFunc.Block) || slices.ContainsFunc(program.Funcs, func(f shaderir.Func) bool {
		return pilotDiscards(f.Block)
	})
	s := &agent.Shader{}
	s.Handle = &pilotProgram{ir: program, discards: discards}
	return pilotShader{d, d.shaders.add(s)}, nil
}

func pilotDiscards(block *shaderir.Block) bool {
	return block != nil && slices.ContainsFunc(block.Stmts, func(s shaderir.Stmt) bool {
		return s.Type == shaderir.Discard || slices.ContainsFunc(s.Blocks, pilotDiscards)
	})
}

// drawTriangles is DrawTriangles. rule is the fill rule, or 0 for filling all.
func (d *pilotDriver) drawTriangles(dst graphicsdriver.ImageID, srcs [graphics.ShaderSrcImageCount]graphicsdriver.ImageID, shader graphicsdriver.ShaderID, regions []graphicsdriver.DstRegion, first int, blend graphicsdriver.Blend, uniforms []uint32, rule byte) error {
	t := agent.Triangles{Dst: d.textures.get(int(dst)), Shader: d.shaders.get(int(shader)), First: first, Uniforms: uniforms, Style: pilotStyle(blend, rule)}
	for i, src := range srcs {
		t.Srcs[i] = d.textures.get(int(src))
	}
	t.Replaces = (blend == graphicsdriver.BlendCopy || blend == graphicsdriver.BlendClear) && rule == 0 && !t.Shader.Handle.(*pilotProgram).discards
	if t.Dst.Screen {
		d.screen = t.Dst
	}
	for _, r := range regions {
		t.Clip, t.Count = r.Region, r.IndexCount
		d.queue.Draw(&t)
		t.First += r.IndexCount
	}
	return nil
}

type pilotImage struct {
	driver *pilotDriver
	id     int
}

func (i pilotImage) ID() graphicsdriver.ImageID {
	return graphicsdriver.ImageID(i.id)
}

func (i pilotImage) Dispose() {
	t := i.driver.textures.remove(i.id)
	if i.driver.screen == t {
		i.driver.screen = nil
	}
	i.driver.queue.ReleaseTexture(t)
}

func (i pilotImage) ReadPixels(args []graphicsdriver.PixelsArgs) error {
	t, device := i.driver.textures.get(i.id), i.driver.device
	if err := i.driver.queue.Settle(t); err != nil {
		return err
	}
	return device.Run(func() error {
		img, err := device.image(t)
		if err != nil {
			return err
		}
		return img.ReadPixels(args)
	})
}

func (i pilotImage) WritePixels(args []graphicsdriver.PixelsArgs) error {
	for _, a := range args {
		i.driver.queue.Write(i.driver.textures.get(i.id), a.Region, a.Pixels)
	}
	return nil
}

type pilotShader struct {
	driver *pilotDriver
	id     int
}

func (s pilotShader) ID() graphicsdriver.ShaderID {
	return graphicsdriver.ShaderID(s.id)
}

func (s pilotShader) Dispose() {
	s.driver.queue.ReleaseShader(s.driver.shaders.remove(s.id))
}
