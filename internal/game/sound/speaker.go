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
	// open is nil if the game is never to be heard.
	open     OpenSpeaker
	rate     int
	openOnce sync.Once

	// mu guards the fields below, as the real device reads on a goroutine of its own.
	mu     sync.Mutex
	queued []byte
	// output is the real device's player, which would stop if it were garbage collected.
	output io.Closer
}

// queue adds a tick's sound to what the real device is to play. The first call opens the device.
func (s *speaker) queue(mix []float32) {
	if s.open == nil {
		return
	}
	// Opening can be slow, and must not hold up the tick.
	s.openOnce.Do(func() { go s.openOutput() })

	s.mu.Lock()
	defer s.mu.Unlock()
	for _, sample := range mix {
		s.queued = binary.LittleEndian.AppendUint32(s.queued, math.Float32bits(sample))
	}
	// What the device has fallen behind by is dropped, so that sound stays prompt.
	quarterSecond := s.rate / 4 * frameBytes
	twoTicks := 2 * len(mix) * sampleBytes
	if excess := len(s.queued) - max(quarterSecond, twoTicks); excess > 0 {
		s.queued = s.queued[excess:]
	}
}

func (s *speaker) openOutput() {
	twentiethOfASecond := s.rate / 20 * frameBytes
	output, err := s.open(s, twentiethOfASecond)
	if err != nil {
		return // A machine without a sound card stays silent.
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.output = output
}

// Read gives the queued sound, and silence for any that is missing. The real device calls it.
func (s *speaker) Read(p []byte) (int, error) {
	p = p[:wholeFrames(len(p))]
	s.mu.Lock()
	defer s.mu.Unlock()
	n := copy(p, s.queued)
	s.queued = s.queued[n:]
	clear(p[n:])
	return len(p), nil
}
