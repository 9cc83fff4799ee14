package renderqueue

import "slices"

// EndFrame keeps the queue within its bounds. Sweeps get rarer as more work
// outlives them, so that each job costs a constant.
func (q *Queue) EndFrame() error {
	q.dropCurrent()
	if n := len(q.jobs); n == 0 || q.jobs[n-1].frame != q.frame {
		return nil
	}
	if q.frame++; q.size < q.sweepSize && q.frame < q.sweepFrame {
		return nil
	}
	q.sweep()

	// What has outlived many frames is piling up on some image. The newest jobs
	// are mostly the screen's, which the next frame will replace.
	var err error
	if frames := q.frames(); q.size > maxSize || frames > maxFrames {
		err = q.run(func(j *job) bool { return j.frame+2 < q.frame })
	}
	if err == nil && q.size > maxSize {
		err = q.run(func(*job) bool { return true })
	}
	q.sweepSize, q.sweepFrame = q.size+max(q.size/2, slack), q.frame+maxFrames
	return err
}

// frames returns how many the jobs come from.
func (q *Queue) frames() (n int) {
	for i := range q.jobs {
		if i == 0 || q.jobs[i].frame != q.jobs[i-1].frame {
			n++
		}
	}
	return n
}

// Settle does the work that the contents of t depend on, and no other.
func (q *Queue) Settle(t *Texture) error {
	if t.users == 0 {
		return nil
	}
	q.sweep()
	q.pass++
	t.enter(q.pass)
	t.needed = true
	return q.run(func(j *job) bool {
		// A job must also go if it reads what a later one is about to change.
		j.Dst.enter(q.pass)
		goes := j.Dst.needed
		for _, src := range j.Srcs {
			if src != nil {
				src.enter(q.pass)
				goes = goes || src.written
			}
		}
		if !goes {
			return false
		}
		j.Dst.needed, j.Dst.written = true, true
		for _, src := range j.Srcs {
			if src != nil {
				src.needed = true
			}
		}
		return true
	})
}

// run sends some jobs to the device. pick is asked from the last to the first.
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

func (q *Queue) send(jobs []*job) error {
	var set *data
	for _, j := range jobs {
		if j.Shader == nil {
			if err := q.device.Write(j.Dst, j.Clip, j.data.pixels); err != nil {
				return err
			}
			continue
		}
		if j.data != set {
			set = j.data
			if err := q.device.SetVertices(set.vertices, set.indices); err != nil {
				return err
			}
		}
		draw := j.Draw
		draw.Uniforms = slices.Clone(draw.Uniforms)
		if err := q.device.Draw(draw); err != nil {
			return err
		}
	}
	return nil
}
