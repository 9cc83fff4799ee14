package sound

import (
	"encoding/binary"
	"io"
	"math"
	"sync"
)

// OpenSpeaker starts a real device that plays mix, reading bufferSize bytes ahead.
type OpenSpeaker func(mix io.Reader, bufferSize int) (io.Closer, error)

// speaker passes the mix on to a real device, which has a clock of its own. It
// is only listened to: nothing that happens here reaches the game.
type speaker struct {
	open OpenSpeaker
	rate int
	once sync.Once

	mu     sync.Mutex
	queued []byte
	output io.Closer // Held so that it keeps playing.
}

func (s *speaker) queue(mix []float32) {
	if s.open == nil {
		return
	}
	s.once.Do(func() {
		go func() {
			// A machine without a sound card stays silent.
			if output, err := s.open(s, s.rate/20*frameBytes); err == nil {
				s.mu.Lock()
				defer s.mu.Unlock()
				s.output = output
			}
		}()
	})
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, sample := range mix {
		s.queued = binary.LittleEndian.AppendUint32(s.queued, math.Float32bits(sample))
	}
	// What the device has fallen behind by is dropped, so that sound stays prompt.
	if excess := len(s.queued) - max(s.rate/4*frameBytes, 8*len(mix)); excess > 0 {
		s.queued = s.queued[excess:]
	}
}

// Read gives the queued sound, and silence for any that is missing.
func (s *speaker) Read(p []byte) (int, error) {
	p = p[:len(p)/frameBytes*frameBytes]
	s.mu.Lock()
	defer s.mu.Unlock()
	n := copy(p, s.queued)
	s.queued = s.queued[n:]
	clear(p[n:])
	return len(p), nil
}
