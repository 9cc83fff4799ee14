// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package graphicscommand

import (
	"cmp"
	"sync/atomic"

	"github.com/ebipilot/ebipilot/rpc/agent"

	"github.com/hajimehoshi/ebiten/v2/internal/graphics"
	"github.com/hajimehoshi/ebiten/v2/internal/graphicsdriver"
	"github.com/hajimehoshi/ebiten/v2/internal/shaderir"
)

var (
	// pilotDefersRendering is set if commands go to the agent's render queue, not straight to the driver.
	pilotDefersRendering = agent.DefersRendering()

	// pilotDropsCommands is set if a benchmark wants draws and writes thrown away, not queued.
	pilotDropsCommands = agent.DropsAtDriver()

	// pilotLook is set while PilotLook runs.
	pilotLook atomic.Pointer[agent.Look]

	// thePilotDriver is made at the first flush.
	thePilotDriver *pilotDriver
)

// pilotFlushTarget returns the driver to flush to, whether to wait for it, and the function
// that gets to its thread. Queueing needs no thread of its own, so it is done in place.
func pilotFlushTarget(driver graphicsdriver.Graphics, sync bool) (graphicsdriver.Graphics, bool, func(func(), bool)) {
	if !pilotDefersRendering {
		return driver, sync, pilotRunTimed
	}
	if thePilotDriver == nil {
		thePilotDriver = newPilotDriver(driver)
	}
	return thePilotDriver, true, pilotRunInPlace
}

func pilotRunInPlace(f func(), _ bool) {
	f()
}

func pilotRunTimed(f func(), sync bool) {
	runOnRenderThread(func() { agent.RenderMeter().Time(f) }, sync)
}

// PilotLook calls read, whose reading of pixels is done as look says. That must be of an image
// that is then thrown away, as the engine keeps the pixels that it has read.
func PilotLook(look *agent.Look, read func()) {
	pilotLook.Store(look)
	defer pilotLook.Store(nil)
	read()
}

// pilotDriver is a driver that only queues its work, until pixels are read or shown. Its methods
// are called by the goroutine that flushes the commands. Those that differ between versions of
// the engine are in pilot_driver.go.
type pilotDriver struct {
	// Graphics is the real driver, which answers the methods that draw nothing.
	graphicsdriver.Graphics

	queue    *agent.RenderQueue
	textures pilotTable[agent.Texture]
	shaders  pilotTable[agent.Shader]

	// dirtyScreen is the screen if that has been drawn on since it was last shown, and else nil.
	dirtyScreen *agent.Texture
}

func newPilotDriver(driver graphicsdriver.Graphics) *pilotDriver {
	return &pilotDriver{
		Graphics: driver,
		queue:    agent.NewRenderQueue(pilotDevice{driver: driver}, graphics.VertexFloatCount),
	}
}

func (d *pilotDriver) Begin() error {
	return nil
}

// end is End for every version of the engine.
func (d *pilotDriver) end(present bool) error {
	if present && d.dirtyScreen != nil {
		screen := d.dirtyScreen
		d.dirtyScreen = nil
		if err := d.queue.Present(screen); err != nil {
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
	if !pilotDropsCommands {
		d.queue.SetVertices(vertices, indices)
	}
	return nil
}

func (d *pilotDriver) NewImage(width, height int) (graphicsdriver.Image, error) {
	id := d.textures.add(d.queue.NewTexture(width, height))
	return pilotImage{driver: d, id: id}, nil
}

func (d *pilotDriver) NewScreenFramebufferImage(width, height int) (graphicsdriver.Image, error) {
	texture := d.queue.NewTexture(width, height)
	texture.Screen = true
	id := d.textures.add(texture)
	return pilotImage{driver: d, id: id}, nil
}

func (d *pilotDriver) NewShader(program *shaderir.Program) (graphicsdriver.Shader, error) {
	shader := &agent.Shader{ReadsAtVertices: pilotReadsAtVertices(program)}
	shader.Handle = &pilotProgram{
		ir:       program,
		discards: pilotProgramDiscards(program),
	}
	id := d.shaders.add(shader)
	return pilotShader{driver: d, id: id}, nil
}

// pilotDrawCall has the arguments of a driver's DrawTriangles, for every version of the engine.
type pilotDrawCall struct {
	dst         graphicsdriver.ImageID
	srcs        [graphics.ShaderSrcImageCount]graphicsdriver.ImageID
	shader      graphicsdriver.ShaderID
	regions     []graphicsdriver.DstRegion
	indexOffset int
	blend       graphicsdriver.Blend
	uniforms    []uint32
	fillRule    byte
}

// enqueue queues a draw for each of a call's regions.
func (d *pilotDriver) enqueue(call *pilotDrawCall) {
	if pilotDropsCommands {
		return
	}
	shader := d.shaders.get(int(call.shader))
	// The queue may drop earlier work that lies under a draw which replaces every pixel it covers.
	overwrites := call.blend == graphicsdriver.BlendCopy || call.blend == graphicsdriver.BlendClear
	replaces := overwrites && call.fillRule == pilotFillAll && !shader.Handle.(*pilotProgram).discards
	triangles := agent.Triangles{
		Dst:      d.textures.get(int(call.dst)),
		Shader:   shader,
		First:    call.indexOffset,
		Uniforms: call.uniforms,
		Style:    PilotPackStyle(call.blend, call.fillRule),
		Replaces: replaces,
	}
	for i, src := range call.srcs {
		triangles.Srcs[i] = d.textures.get(int(src))
	}
	if triangles.Dst.Screen {
		d.dirtyScreen = triangles.Dst
	}
	for _, region := range call.regions {
		triangles.Clip = region.Region
		triangles.Count = region.IndexCount
		d.queue.Draw(&triangles)
		triangles.First += region.IndexCount
	}
}

// pilotImage is an image of a pilotDriver.
type pilotImage struct {
	driver *pilotDriver
	id     int
}

func (i pilotImage) ID() graphicsdriver.ImageID {
	return graphicsdriver.ImageID(i.id)
}

func (i pilotImage) Dispose() {
	texture := i.driver.textures.remove(i.id)
	if i.driver.dirtyScreen == texture {
		i.driver.dirtyScreen = nil
	}
	i.driver.queue.ReleaseTexture(texture)
}

// ReadPixels first runs the queued work that the image depends on.
func (i pilotImage) ReadPixels(args []graphicsdriver.PixelsArgs) error {
	texture := i.driver.textures.get(i.id)
	look := cmp.Or(pilotLook.Load(), &agent.Look{})
	for _, arg := range args {
		if err := i.driver.queue.Read(texture, arg.Region, arg.Pixels, look); err != nil {
			return err
		}
	}
	return nil
}

func (i pilotImage) WritePixels(args []graphicsdriver.PixelsArgs) error {
	if pilotDropsCommands {
		return nil
	}
	texture := i.driver.textures.get(i.id)
	for _, arg := range args {
		i.driver.queue.Write(texture, arg.Region, arg.Pixels)
	}
	return nil
}

// pilotShader is a shader of a pilotDriver.
type pilotShader struct {
	driver *pilotDriver
	id     int
}

func (s pilotShader) ID() graphicsdriver.ShaderID {
	return graphicsdriver.ShaderID(s.id)
}

func (s pilotShader) Dispose() {
	shader := s.driver.shaders.remove(s.id)
	s.driver.queue.ReleaseShader(shader)
}
