// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package rand

import (
	"io"
	"runtime"
)

func init() {
	if runtime.Pilot().Crypto {
		Reader = pilotReader{actual: Reader}
	}
}

// pilotReader gives seeded bytes on the game's goroutines, and real ones on any other.
type pilotReader struct {
	actual io.Reader
}

func (r pilotReader) Read(p []byte) (int, error) {
	runtime.PilotNoteCrypto()
	for i := range p {
		n, seeded := runtime.PilotCrypto()
		if !seeded {
			return r.actual.Read(p)
		}
		p[i] = byte(n)
	}
	return len(p), nil
}
