package renderqueue

import (
	"image"
	"slices"
)

// In the file, a segment is a series of frames, and a frame is five columns of words: its
// jobs' headers, uniforms, vertices, indices and pixels. Each column is packed against the
// same column of the last frame but one. That differs even less than the last frame does, as a
// game whose frames build on each other mostly takes turns between two images.

// header is a job in the file. Its share of each other column follows that of the job before.
type header struct {
	// dst, srcs and shader are slots, or 0 for none.
	dst    uint32
	srcs   [Sources]uint32
	shader uint32
	clip   [4]int32
	// count is the number of indices or pixels.
	count    uint32
	uniforms uint32
	style    [2]uint32
	replaces uint32
}

// columns is one frame.
type columns struct {
	headers  []header
	uniforms []uint32
	vertices []float32
	indices  []uint32
	pixels   []uint32
}

const columnCount = 5

func (c *columns) words() [columnCount][]uint32 {
	return [...][]uint32{view[uint32](c.headers), c.uniforms, view[uint32](c.vertices), c.indices, c.pixels}
}

func (c *columns) size() int {
	words := len(view[uint32](c.headers)) + len(c.uniforms) + len(c.vertices) + len(c.indices) + len(c.pixels)
	return wordSize * words
}

func (c *columns) reset() {
	c.headers = c.headers[:0]
	c.uniforms = c.uniforms[:0]
	c.vertices = c.vertices[:0]
	c.indices = c.indices[:0]
	c.pixels = c.pixels[:0]
}

// encoder has the memory that encode uses again for each segment.
type encoder struct {
	current, last, lastButOne columns
	packed                    []uint32
}

// encode returns a segment of the first jobs, as many as make a good size, and its data.
// The data is valid until the next call.
func (q *Queue) encode(jobs []job) (*segment, []byte) {
	e := &q.backlog.encoder
	e.packed = e.packed[:0]
	e.lastButOne.reset()
	e.last.reset()
	e.current.reset()

	s := &segment{}
	size := 0
	for i := range jobs {
		q.addColumns(&e.current, s, &jobs[i])
		s.jobCount++
		isFull := size+e.current.size() >= q.limits.segment
		isLast := isFull || i == len(jobs)-1
		if isLast || jobs[i+1].frame != jobs[i].frame {
			size += e.current.size()
			e.endFrame(jobs[i].frame)
		}
		if isLast {
			break
		}
	}
	s.clearSlots()
	q.summarize(s, jobs[:s.jobCount])

	data := view[byte](e.packed)
	if size > 2*q.limits.segment {
		// The memory that one large upload has taken is not worth keeping.
		*e = encoder{}
	}
	return s, data
}

func (e *encoder) endFrame(frame uint64) {
	e.packed = append(e.packed, uint32(frame), uint32(frame>>32))
	reference := e.lastButOne.words()
	for i, column := range e.current.words() {
		e.packed = pack(e.packed, column, reference[i])
	}
	spare := e.lastButOne
	e.lastButOne = e.last
	e.last = e.current
	e.current = spare
	e.current.reset()
}

func (q *Queue) addColumns(c *columns, s *segment, j *job) {
	h := header{
		dst:      s.textureSlot(j.Dst),
		shader:   s.shaderSlot(j.Shader),
		clip:     [4]int32{int32(j.Clip.Min.X), int32(j.Clip.Min.Y), int32(j.Clip.Max.X), int32(j.Clip.Max.Y)},
		count:    uint32(j.Count),
		uniforms: uint32(len(j.Uniforms)),
		style:    [2]uint32{uint32(j.Style), uint32(j.Style >> 32)},
	}
	for i, src := range &j.Srcs {
		h.srcs[i] = s.textureSlot(src)
	}
	if j.Replaces {
		h.replaces = 1
	}
	c.headers = append(c.headers, h)
	if j.isWrite() {
		c.pixels = append(c.pixels, j.buffer.pixels[j.First:j.First+j.Count]...)
		return
	}
	c.uniforms = append(c.uniforms, j.Uniforms...)

	// The buffer also has the vertices of jobs that have been dropped, so the indices change.
	used := q.extentOf(j)
	shift := uint32(len(c.vertices)/q.stride - used.firstVertex)
	c.vertices = append(c.vertices, j.buffer.vertices[used.firstVertex*q.stride:used.endVertex*q.stride]...)
	c.indices = slices.Grow(c.indices, j.Count)
	for _, index := range j.buffer.indices[j.First : j.First+j.Count] {
		c.indices = append(c.indices, index+shift)
	}
}

func (s *segment) textureSlot(t *Texture) uint32 {
	if t == nil {
		return 0
	}
	if t.slot == 0 {
		s.textures = append(s.textures, t)
		t.slot = uint32(len(s.textures))
	}
	return t.slot
}

func (s *segment) shaderSlot(shader *Shader) uint32 {
	if shader == nil {
		return 0
	}
	if shader.slot == 0 {
		s.shaders = append(s.shaders, shader)
		shader.slot = uint32(len(s.shaders))
	}
	return shader.slot
}

func (s *segment) clearSlots() {
	for _, t := range s.textures {
		t.slot = 0
	}
	for _, shader := range s.shaders {
		shader.slot = 0
	}
}

// decode undoes encode. It gives the jobs the states that the segment has noted.
func (q *Queue) decode(s *segment, data []uint32) []job {
	jobs := make([]job, 0, s.jobCount)
	var current, last, lastButOne [columnCount][]uint32
	for len(data) > 0 {
		frame := uint64(data[0]) | uint64(data[1])<<32
		data = data[2:]
		for i := range current {
			current[i], data = unpack(data, lastButOne[i])
		}
		jobs = q.appendFrame(jobs, s, frame, columnsOf(current))
		lastButOne = last
		last = current
	}
	return jobs
}

func columnsOf(words [columnCount][]uint32) columns {
	return columns{
		headers:  view[header](words[0]),
		uniforms: words[1],
		vertices: view[float32](words[2]),
		indices:  words[3],
		pixels:   words[4],
	}
}

func (q *Queue) appendFrame(jobs []job, s *segment, frame uint64, c columns) []job {
	b := &buffer{vertices: c.vertices, indices: c.indices, pixels: c.pixels, refs: 1, decoded: true}
	q.size += b.size()
	defer q.unrefBuffer(b)

	var nextIndex, nextPixel int
	for _, h := range c.headers {
		j := job{Draw: s.drawOf(h), frame: frame}
		next := &nextIndex
		if j.isWrite() {
			next = &nextPixel
		}
		j.First = *next
		*next += j.Count
		j.Uniforms = c.uniforms[:h.uniforms]
		c.uniforms = c.uniforms[h.uniforms:]

		if state := s.stateAt(len(jobs)); state != finished {
			j.picked = state == picked
			j.buffer = b
			b.refs++
			q.size += jobSize + wordSize*len(j.Uniforms)
		}
		jobs = append(jobs, j)
	}
	return jobs
}

func (s *segment) drawOf(h header) Draw {
	draw := Draw{
		Dst:      inSlot(s.textures, h.dst),
		Shader:   inSlot(s.shaders, h.shader),
		Count:    int(h.count),
		Style:    uint64(h.style[0]) | uint64(h.style[1])<<32,
		Replaces: h.replaces != 0,
	}
	draw.Clip.Min = image.Pt(int(h.clip[0]), int(h.clip[1]))
	draw.Clip.Max = image.Pt(int(h.clip[2]), int(h.clip[3]))
	for i, slot := range h.srcs {
		draw.Srcs[i] = inSlot(s.textures, slot)
	}
	return draw
}

func inSlot[T any](resources []*T, slot uint32) *T {
	if slot == 0 {
		return nil
	}
	return resources[slot-1]
}
