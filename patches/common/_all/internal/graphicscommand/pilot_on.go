// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows) && !android && !ios && !nintendosdk && !playstation5

package graphicscommand

import (
	"github.com/ebipilot/ebipilot/rpc/agent"

	"github.com/hajimehoshi/ebiten/v2/internal/graphics"
	"github.com/hajimehoshi/ebiten/v2/internal/graphicsdriver"
	"github.com/hajimehoshi/ebiten/v2/internal/shaderir"
)

var (
	// pilotDefersRendering is set if commands go to the agent's render queue, not straight to the driver.
	pilotDefersRendering = agent.DefersRendering()

	// thePilotDriver is made at the first flush.
	thePilotDriver *pilotDriver
)

// pilotFlushTarget returns the driver to flush to, whether to wait for it, and the function
// that gets to its thread. Queueing needs no thread of its own, so it is done in place.
func pilotFlushTarget(driver graphicsdriver.Graphics, sync bool) (graphicsdriver.Graphics, bool, func(func(), bool)) {
	if !pilotDefersRendering {
		return driver, sync, runOnRenderThread
	}
	if thePilotDriver == nil {
		thePilotDriver = newPilotDriver(driver)
	}
	return thePilotDriver, true, pilotRunInPlace
}

func pilotRunInPlace(f func(), _ bool) {
	f()
}

// pilotDriver is a driver that only queues its work, until pixels are read or shown. Its methods
// are called by the goroutine that flushes the commands. Those that differ between versions of
// the engine are in pilot_driver.go.
type pilotDriver struct {
	// Graphics is the real driver, which answers the methods that draw nothing.
	graphicsdriver.Graphics

	device   pilotDevice
	queue    *agent.RenderQueue
	textures pilotTable[agent.Texture]
	shaders  pilotTable[agent.Shader]

	// dirtyScreen is the screen if that has been drawn on since it was last shown, and else nil.
	dirtyScreen *agent.Texture
}

func newPilotDriver(driver graphicsdriver.Graphics) *pilotDriver {
	device := pilotDevice{driver: driver}
	return &pilotDriver{
		Graphics: driver,
		device:   device,
		queue:    agent.NewRenderQueue(device, graphics.VertexFloatCount),
	}
}

func (d *pilotDriver) Begin() error {
	return nil
}

// end is End for every version of the engine.
func (d *pilotDriver) end(present bool) error {
	if present && d.dirtyScreen != nil {
		if err := d.showScreen(); err != nil {
			return err
		}
	}
	return d.queue.EndFrame()
}

func (d *pilotDriver) showScreen() error {
	screen := d.dirtyScreen
	d.dirtyScreen = nil
	if err := d.queue.Settle(screen); err != nil {
		return err
	}
	return d.device.present()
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
	id := d.textures.add(&agent.Texture{Width: width, Height: height})
	return pilotImage{driver: d, id: id}, nil
}

func (d *pilotDriver) NewScreenFramebufferImage(width, height int) (graphicsdriver.Image, error) {
	id := d.textures.add(&agent.Texture{Width: width, Height: height, Screen: true})
	return pilotImage{driver: d, id: id}, nil
}

func (d *pilotDriver) NewShader(program *shaderir.Program) (graphicsdriver.Shader, error) {
	shader := &agent.Shader{}
	shader.Handle = &pilotProgram{
		ir:       program,
		discards: pilotProgramDiscards(program),
	}
	id := d.shaders.add(shader)
	return pilotShader{driver: d, id: id}, nil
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
	shader := d.shaders.get(int(call.shader))
	// The queue may drop earlier work that lies under a draw which replaces every pixel it covers.
	overwrites := call.blend == graphicsdriver.BlendCopy || call.blend == graphicsdriver.BlendClear
	replaces := overwrites && call.fillRule == pilotFillAll && !shader.Handle.(*pilotProgram).discards
	triangles := agent.Triangles{
		Dst:      d.textures.get(int(call.dst)),
		Shader:   shader,
		First:    call.indexOffset,
		Uniforms: call.uniforms,
		Style:    pilotPackStyle(call.blend, call.fillRule),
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
	if err := i.driver.queue.Settle(texture); err != nil {
		return err
	}
	device := i.driver.device
	return device.Run(func() error {
		img, err := device.image(texture)
		if err != nil {
			return err
		}
		return img.ReadPixels(args)
	})
}

func (i pilotImage) WritePixels(args []graphicsdriver.PixelsArgs) error {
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
