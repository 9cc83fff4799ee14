package renderqueue

import (
	"slices"
)

// framesPerBatch is how many frames' jobs go to the device at a time. Between batches the
// queue frees textures, reports its progress, and sees whether the look has been given up.
const framesPerBatch = 8

// runner gives the jobs of one plan to the device.
type runner struct {
	q    *Queue
	look *Look
	// copies, if not nil, takes the results in place of the real textures. The jobs then stay in the queue.
	copies *copies
	// done and total count frames.
	done, total int
}

// run makes a plan in the current pass, and runs it from the oldest job on.
func (r *runner) run(p picker) error {
	q := r.q
	defer q.meter.end(q.meter.begin())
	defer q.meter.setFrames(0, 0)
	defer q.tidy()

	planned, err := q.plan(p)
	if err != nil {
		return err
	}
	r.total = planned.frames
	for i := len(planned.segments) - 1; i >= 0 && !r.look.Unfinished; i-- {
		if err := r.runSegment(planned.segments[i]); err != nil {
			return err
		}
	}
	return r.runJobs(q.jobs)
}

func (q *Queue) tidy() {
	q.compact()
	q.backlog.dropFinished()
	q.noteWaiting()
}

func (r *runner) runSegment(s *segment) error {
	jobs, err := r.q.load(s)
	if err != nil {
		return err
	}
	defer r.q.unload(s, jobs)
	return r.runJobs(jobs)
}

// runJobs runs those of some jobs that are picked.
func (r *runner) runJobs(jobs []job) error {
	for !r.look.Unfinished {
		batch, frames, rest := nextBatch(jobs)
		if len(batch) == 0 {
			break
		}
		if err := r.runBatch(batch); err != nil {
			return err
		}
		r.noteDone(frames)
		jobs = rest
	}
	return nil
}

// nextBatch returns the first jobs that are picked, the number of their frames, and the jobs after them.
func nextBatch(jobs []job) (batch []*job, frames int, rest []job) {
	for i := range jobs {
		j := &jobs[i]
		if !isPicked(j) {
			continue
		}
		if len(batch) == 0 || batch[len(batch)-1].frame != j.frame {
			if frames == framesPerBatch {
				return batch, frames, jobs[i:]
			}
			frames++
		}
		batch = append(batch, j)
	}
	return batch, frames, nil
}

func (r *runner) runBatch(batch []*job) error {
	run := r.q.device.Run
	// Only Present needs a draw on the screen. A batch has whole frames, so it has all such draws or none.
	if batch[len(batch)-1].Dst.Screen {
		run = r.q.device.Present
	}
	err := run(func() error { return r.send(batch) })
	if r.copies == nil {
		for _, j := range batch {
			r.q.finish(j)
		}
	}
	return err
}

// noteDone counts frames that have been run. A short look does not count as progress, or a
// game that reads pixels in an endless loop would never be seen to stall.
func (r *runner) noteDone(frames int) {
	r.done += frames
	if r.total <= framesPerBatch || r.done == r.total {
		return
	}
	r.q.meter.setFrames(r.done, r.total)
	r.q.meter.noteProgress()
	r.look.Unfinished = r.look.GivenUp != nil && r.look.GivenUp()
}

// send gives jobs to the device. It must be called inside the device's Run.
func (r *runner) send(jobs []*job) error {
	// loaded is the buffer whose vertices the device has.
	var loaded *buffer
	for _, j := range jobs {
		if !j.isWrite() && j.buffer != loaded {
			loaded = j.buffer
			if err := r.q.device.SetVertices(loaded.vertices, loaded.indices); err != nil {
				return err
			}
		}
		if err := r.sendJob(j); err != nil {
			return err
		}
	}
	return nil
}

func (r *runner) sendJob(j *job) error {
	draw := j.Draw
	if r.copies != nil {
		if err := r.copies.redirect(&draw); err != nil {
			return err
		}
	}
	r.q.noteOnDevice(draw.Dst)
	if j.isWrite() {
		pixels := j.buffer.pixels[j.First : j.First+j.Count]
		return r.q.device.Write(draw.Dst, draw.Clip, view[byte](pixels))
	}
	for _, src := range draw.Srcs {
		r.q.noteOnDevice(src)
	}
	// The device may keep the uniforms, and their buffer will be reused.
	draw.Uniforms = slices.Clone(draw.Uniforms)
	return r.q.device.Draw(draw)
}
