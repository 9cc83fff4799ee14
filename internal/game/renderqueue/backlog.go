package renderqueue

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"

	"github.com/ebipilot/ebipilot/internal/protocol/disk"
)

// BacklogPrefix starts the name that a backlog's file has for a moment.
const BacklogPrefix = "ebipilot-backlog-"

// backlog is the work that waits in a file. The file has no name, so it goes with the process.
//
// A snapshot of the process has the same file. So what was in it at a fork is never written over,
// and a restored copy only reads it, and puts new work in a file of its own.
type backlog struct {
	// dir is the folder for the file, unless that is inMemory.
	dir      string
	inMemory bool
	// file is nil until it is first needed.
	file backlogFile
	// pid is the process that may write to file.
	pid int
	// forks, if set, counts the process's forks. kept is how much of the file was in use at the last of seenForks.
	forks           *atomic.Int64
	seenForks, kept int64
	// segments is in order from the oldest to the newest.
	segments []*segment
	// size is the bytes of the file that are in use, frames the frames in the segments, and
	// resources the textures and shaders that they name.
	size              int64
	frames, resources int

	encoder encoder
}

// store moves jobs to the backlog, from the oldest on, and reports whether there was room for them all.
func (q *Queue) store(jobs []job) bool {
	b := &q.backlog
	for len(jobs) > 0 {
		if b.size >= q.limits.file || b.resources >= q.limits.resources {
			return false
		}
		s, data := q.encode(jobs)
		if b.append(s, data) != nil {
			// With a full disk or no folder to write in, rendering is slower but gives the same.
			return false
		}
		for i := range jobs[:s.jobCount] {
			q.evict(&jobs[i])
		}
		jobs = jobs[s.jobCount:]
	}
	return true
}

func (b *backlog) append(s *segment, data []byte) error {
	b.noteForks()
	if b.file == nil {
		if err := b.open(); err != nil {
			return err
		}
	}
	if _, err := b.file.WriteAt(data, b.size); err != nil {
		return err
	}
	s.file = b.file
	s.offset = b.size
	s.length = len(data)
	b.size += int64(len(data))
	b.frames += s.frames
	b.resources += s.resources()
	b.segments = append(b.segments, s)
	return nil
}

// noteForks must come before any change to the file.
func (b *backlog) noteForks() {
	if b.forks == nil || b.forks.Load() == b.seenForks {
		return
	}
	b.seenForks = b.forks.Load()
	b.kept = b.size
	if b.pid != os.Getpid() {
		b.leaveFile()
	}
}

// leaveFile has new work go to a new file. The collector closes the old one once no segment is in it.
func (b *backlog) leaveFile() {
	b.file = nil
	b.size = 0
	b.kept = 0
}

// open names the file after the process. A random name would use up the game's random numbers.
func (b *backlog) open() error {
	if b.inMemory {
		b.file = &memoryFile{}
		return nil
	}
	if err := os.MkdirAll(b.dir, 0o777); err != nil {
		return err
	}
	path := filepath.Join(b.dir, fmt.Sprint(BacklogPrefix, os.Getpid()))
	file, err := disk.OpenRemovable(path, os.O_RDWR|os.O_CREATE|os.O_EXCL)
	if err != nil {
		return err
	}
	if err := os.Remove(path); err != nil {
		return errors.Join(err, file.Close(), os.Remove(path))
	}
	b.file = file
	b.pid = os.Getpid()
	return nil
}

// load reads a segment's jobs, with those that have finished among them. unload must follow.
func (q *Queue) load(s *segment) ([]job, error) {
	data := make([]uint32, s.length/wordSize)
	if _, err := s.file.ReadAt(view[byte](data), s.offset); err != nil {
		return nil, fmt.Errorf("cannot read the rendering that was put off: %w", err)
	}
	return q.decode(s, data), nil
}

// unload notes in a segment what has become of its jobs, and lets go of their memory.
func (q *Queue) unload(s *segment, jobs []job) {
	q.backlog.frames -= s.frames
	q.summarize(s, jobs)
	q.backlog.frames += s.frames

	s.states = make([]jobState, len(jobs))
	for i := range jobs {
		j := &jobs[i]
		s.states[i] = stateOf(j)
		if !j.isFinished() {
			q.evict(j)
		}
	}
}

// dropFinished forgets the segments that have no jobs left, and gives back the end of the file.
func (b *backlog) dropFinished() {
	b.segments = slices.DeleteFunc(b.segments, func(s *segment) bool { return s.frames == 0 })
	b.noteForks()
	var end int64
	b.resources = 0
	for _, s := range b.segments {
		if s.file == b.file {
			end = s.offset + int64(s.length)
		}
		b.resources += s.resources()
	}
	if end == 0 && b.kept > 0 {
		_ = b.file.Close() // Nothing in it is needed here.
		b.leaveFile()
	}
	end = max(end, b.kept)
	if end < b.size {
		b.size = end
		// If this fails, the space is only used again.
		_ = b.file.Truncate(end)
	}
}
