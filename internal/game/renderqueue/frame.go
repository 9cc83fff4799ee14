package renderqueue

// limits bound what a queue holds. Tests make them small.
type limits struct {
	// sweepGrowth is how many bytes may always pile up between sweeps.
	sweepGrowth int
	// frames and memory are how much work may outlive a sweep before its older part moves to the backlog.
	frames, memory int
	// segment is about how many bytes of the backlog are in memory at a time.
	segment int
	// file is the size of the backlog's file at which all of it is rendered.
	file int64
	// resources is the same for the textures and shaders that the backlog names, which stay in memory.
	resources int
}

var defaultLimits = limits{
	// This is little enough to stay in a CPU's cache.
	sweepGrowth: 128 << 10,
	frames:      128,
	memory:      6 << 20,
	segment:     8 << 20,
	file:        2 << 30,
	resources:   500_000,
}

// recentFrames is how many frames' jobs stay in memory in any case. Those are mostly the
// screen's, which the next frame will replace.
const recentFrames = 2

// EndFrame keeps the queue within its limits. Sweeps get rarer as more jobs
// outlive them, so that each job costs a constant.
func (q *Queue) EndFrame() error {
	q.dropCurrent()
	queuedWork := len(q.jobs) > 0 && q.jobs[len(q.jobs)-1].frame == q.frame
	if !queuedWork {
		return nil
	}
	q.frame++
	if q.size < q.sweepSize {
		return nil
	}
	q.pass++
	q.sweep(q.jobs)
	q.compact()
	var err error
	if q.size > q.limits.memory || countFrames(q.jobs, isWaiting) > q.limits.frames {
		err = q.retireOldJobs()
	}
	q.sweepSize = q.size + max(len(q.jobs)*jobSize/2, q.limits.sweepGrowth)
	q.noteWaiting()
	return err
}

// retireOldJobs moves the jobs of all but the recent frames to the backlog. If there is no
// room for them there, they are rendered.
func (q *Queue) retireOldJobs() error {
	old := 0
	for old < len(q.jobs) && q.isOld(&q.jobs[old]) {
		old++
	}
	stored := q.store(q.jobs[:old])
	q.compact()
	if stored {
		return nil
	}
	q.pass++
	all := runner{q: q, look: &Look{}}
	return all.run(oldJobs{q})
}

func (q *Queue) isOld(j *job) bool { return j.frame+recentFrames < q.frame }

// noteWaiting tells the meter how much work has been put off.
func (q *Queue) noteWaiting() {
	frames := countFrames(q.jobs, isWaiting) + q.backlog.frames
	q.meter.waitingFrames.Store(int64(frames))
	q.meter.waitingBytes.Store(int64(q.size) + q.backlog.size)
}
