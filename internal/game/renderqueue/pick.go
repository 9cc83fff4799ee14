package renderqueue

// picker chooses the jobs that are to run. It is asked about the newest first, after they
// have been swept in the same pass.
type picker interface {
	picks(j *job) bool
	// mayPickFrom reports whether picks could be true of any job that uses a texture in this way.
	mayPickFrom(u *use) bool
}

// neededJobs picks what the needed parts of the textures depend on.
type neededJobs struct{ q *Queue }

// picks is true of a job that changes what is needed, and of one that reads what a picked
// job is about to change.
func (p neededJobs) picks(j *job) bool {
	q := p.q
	mustRun := j.Dst.needed.overlaps(j.Clip)
	for _, src := range &j.Srcs {
		if !mustRun && src != nil && len(src.written) > 0 {
			mustRun = src.written.overlaps(q.readsOf(j))
		}
	}
	if mustRun {
		j.Dst.written.add(j.Clip)
		q.noteNeeds(j)
	}
	return mustRun
}

func (neededJobs) mayPickFrom(u *use) bool {
	return u.texture.needed.overlapsRegion(u.writes) || u.texture.written.overlapsRegion(u.reads)
}

// noteNeeds notes that the earlier work under a job, and on what it reads, must come before it.
func (q *Queue) noteNeeds(j *job) {
	j.Dst.needed.add(j.Clip)
	for _, src := range &j.Srcs {
		if src != nil {
			src.needed.add(q.readsOf(j))
		}
	}
}

// oldJobs picks all but the jobs of the recent frames.
type oldJobs struct{ q *Queue }

func (p oldJobs) picks(j *job) bool { return p.q.isOld(j) }

func (oldJobs) mayPickFrom(*use) bool { return true }

// plan is the jobs that have been picked: some of the queue's own, and some of these segments'.
type plan struct {
	// segments is in order from the newest to the oldest.
	segments []*segment
	// frames is how many frames the jobs come from.
	frames int
}

// plan sweeps all the work, newest first, and marks the jobs that are to run. Call it in a
// new pass. It reads only the segments in which something may have to be done.
func (q *Queue) plan(p picker) (plan, error) {
	var result plan
	result.frames = q.pick(q.jobs, p)
	q.compact()
	for i := len(q.backlog.segments) - 1; i >= 0; i-- {
		s := q.backlog.segments[i]
		if !q.mustRead(s, p) {
			s.noteReads()
			continue
		}
		jobs, err := q.load(s)
		if err != nil {
			return plan{}, err
		}
		if frames := q.pick(jobs, p); frames > 0 {
			result.frames += frames
			result.segments = append(result.segments, s)
		}
		q.unload(s, jobs)
		q.meter.noteProgress()
	}
	return result, nil
}

// pick sweeps some jobs, marks those of the rest that are to run, and counts their frames.
func (q *Queue) pick(jobs []job, p picker) (frames int) {
	q.sweep(jobs)
	for i := len(jobs) - 1; i >= 0; i-- {
		j := &jobs[i]
		j.picked = !j.isFinished() && p.picks(j)
	}
	return countFrames(jobs, isPicked)
}

// mustRead reports whether a segment may have jobs to run, or has none left that can be seen.
func (q *Queue) mustRead(s *segment, p picker) bool {
	mayPick := false
	allHidden := true
	for i := range s.uses {
		u := &s.uses[i]
		u.texture.enter(q.pass)
		mayPick = mayPick || p.mayPickFrom(u)
		for _, written := range u.writes {
			allHidden = allHidden && u.texture.hides(written)
		}
	}
	return mayPick || allHidden
}

// noteReads does for the sweep what the segment's jobs would, short of covering anything.
func (s *segment) noteReads() {
	for _, u := range s.uses {
		for _, read := range u.reads {
			u.texture.noteRead(read)
		}
	}
}
