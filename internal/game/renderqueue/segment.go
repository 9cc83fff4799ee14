package renderqueue

// segment is a run of jobs in the backlog's file, which is read as a whole.
type segment struct {
	file   backlogFile
	offset int64
	length int
	// textures and shaders are what the file names by their slots.
	textures []*Texture
	shaders  []*Shader

	jobCount int
	// states has one for each job. It is nil until the segment is first read, as all are then waiting.
	states []jobState
	// frames and uses describe the jobs that have not finished.
	frames int
	uses   []use
}

// jobState is what has become of a job in the file.
type jobState uint8

const (
	waiting jobState = iota
	picked
	finished
)

func stateOf(j *job) jobState {
	switch {
	case j.isFinished():
		return finished
	case j.picked:
		return picked
	}
	return waiting
}

func (s *segment) stateAt(index int) jobState {
	if s.states == nil {
		return waiting
	}
	return s.states[index]
}

// use is what a segment's jobs do with one texture. It tells whether a look has to read the segment.
type use struct {
	texture       *Texture
	writes, reads region
}

// summarize sets a segment's frames and uses from its jobs.
func (q *Queue) summarize(s *segment, jobs []job) {
	s.frames = countFrames(jobs, isWaiting)
	s.uses = nil
	for i := range jobs {
		j := &jobs[i]
		if j.isFinished() {
			continue
		}
		s.useOf(j.Dst).writes.add(j.Clip)
		for _, src := range &j.Srcs {
			if src != nil {
				s.useOf(src).reads.add(q.readsOf(j))
			}
		}
	}
	for _, u := range s.uses {
		u.texture.slot = 0
	}
}

func (s *segment) useOf(t *Texture) *use {
	if t.slot == 0 {
		s.uses = append(s.uses, use{texture: t})
		t.slot = uint32(len(s.uses))
	}
	return &s.uses[t.slot-1]
}

// resources counts the textures and shaders that the segment keeps in memory.
func (s *segment) resources() int { return len(s.textures) + len(s.shaders) }
