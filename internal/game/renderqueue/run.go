package renderqueue

import "slices"

const (
	// maxSize and maxFrames bound the work that is still needed: its memory, and
	// the number of frames that it comes from, and so the wait when it is looked at.
	maxSize   = 64 << 20
	maxFrames = 64
	// minSweepGrowth is how many bytes may always pile up between sweeps. It is little enough to stay in a CPU's cache.
	minSweepGrowth = 128 << 10
	// recentFrames is how many frames' jobs are spared at first when the queue is over its bounds.
	recentFrames = 2
)

// EndFrame keeps the queue within its bounds. Sweeps get rarer as more work
// outlives them, so that each job costs a constant.
func (q *Queue) EndFrame() error {
	q.dropCurrent()
	queuedWork := len(q.jobs) > 0 && q.jobs[len(q.jobs)-1].frame == q.frame
	if !queuedWork {
		return nil
	}
	q.frame++
	if q.size < q.sweepSize && q.frame < q.sweepFrame {
		return nil
	}
	q.sweep()
	err := q.runExcess()
	q.sweepSize = q.size + max(q.size/2, minSweepGrowth)
	q.sweepFrame = q.frame + maxFrames
	return err
}

// runExcess runs jobs if too many have outlived a sweep, as they do when they pile up on some image.
// It spares the newest if it can. Those are mostly the screen's, which the next frame will replace.
func (q *Queue) runExcess() error {
	if q.size <= maxSize && q.frames() <= maxFrames {
		return nil
	}
	isOld := func(j *job) bool { return j.frame+recentFrames < q.frame }
	if err := q.run(isOld); err != nil {
		return err
	}
	if q.size <= maxSize {
		return nil
	}
	return q.run(func(*job) bool { return true })
}

// frames returns how many different frames the jobs come from.
func (q *Queue) frames() int {
	count := 0
	for i := range q.jobs {
		if i == 0 || q.jobs[i].frame != q.jobs[i-1].frame {
			count++
		}
	}
	return count
}

// Settle does the work that the contents of t depend on, and no other.
func (q *Queue) Settle(t *Texture) error {
	if t.refs == 0 {
		return nil
	}
	q.sweep()
	q.pass++
	t.enter(q.pass)
	t.needed = true
	return q.run(q.pickIfNeeded)
}

// pickIfNeeded reports whether a job must run, given the later jobs that have been picked in this pass.
// It must if it changes a texture that is needed, or reads one that a picked job is about to change.
// The textures of a job that is picked become needed in turn.
func (q *Queue) pickIfNeeded(j *job) bool {
	j.Dst.enter(q.pass)
	mustRun := j.Dst.needed
	for _, src := range j.Srcs {
		if src != nil {
			src.enter(q.pass)
			mustRun = mustRun || src.written
		}
	}
	if !mustRun {
		return false
	}
	j.Dst.needed = true
	j.Dst.written = true
	for _, src := range j.Srcs {
		if src != nil {
			src.needed = true
		}
	}
	return true
}

// run sends the jobs that pick chooses to the device, oldest first. It asks pick about the newest first.
func (q *Queue) run(pick func(*job) bool) error {
	var picked []*job
	for i := len(q.jobs) - 1; i >= 0; i-- {
		if pick(&q.jobs[i]) {
			picked = append(picked, &q.jobs[i])
		}
	}
	if picked == nil {
		return nil
	}
	slices.Reverse(picked)
	err := q.device.Run(func() error { return q.send(picked) })
	for _, j := range picked {
		q.finish(j)
	}
	q.compact()
	return err
}

// send gives jobs to the device. It must be called inside the device's Run.
func (q *Queue) send(jobs []*job) error {
	// loaded is the buffer whose vertices the device has.
	var loaded *buffer
	for _, j := range jobs {
		if j.isWrite() {
			if err := q.device.Write(j.Dst, j.Clip, j.buffer.pixels); err != nil {
				return err
			}
			continue
		}
		if j.buffer != loaded {
			loaded = j.buffer
			if err := q.device.SetVertices(loaded.vertices, loaded.indices); err != nil {
				return err
			}
		}
		// The device may keep the uniforms, and their buffer will be reused.
		draw := j.Draw
		draw.Uniforms = slices.Clone(draw.Uniforms)
		if err := q.device.Draw(draw); err != nil {
			return err
		}
	}
	return nil
}
