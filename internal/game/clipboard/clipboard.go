// Package clipboard is the virtual clipboard, which the hooks in a game's clipboard library use.
package clipboard

import (
	"bytes"
	"sync"
)

// Format is a kind of content.
type Format int

// The formats that the libraries have.
const (
	Text Format = iota
	// Image is a PNG file.
	Image
)

// Board holds what was last copied. It does so also while the game has the real clipboard, so that this can be
// reported. The zero value is empty and not yet virtual. Any goroutine may call its methods.
type Board struct {
	mu        sync.Mutex
	connected bool
	virtual   bool
	// onVirtual has the functions that are still to be called when the board becomes virtual.
	onVirtual []func()

	format Format
	data   []byte
	// replaced tells the last writer of the next write. It is nil before the first.
	replaced chan struct{}
}

// Connect notes that the game has a library that uses the board. onVirtual, which may be nil, is called
// as soon as the board is virtual. It must not use the board.
func (b *Board) Connect(onVirtual func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.connected = true
	switch {
	case onVirtual == nil:
	case b.virtual:
		onVirtual()
	default:
		b.onVirtual = append(b.onVirtual, onVirtual)
	}
}

// IsConnected reports whether Connect has been called.
func (b *Board) IsConnected() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.connected
}

// MakeVirtual puts the board in the real clipboard's place for good.
func (b *Board) MakeVirtual() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.virtual = true
	for _, notify := range b.onVirtual {
		notify()
	}
	b.onVirtual = nil
}

// IsVirtual reports whether the libraries must leave the real clipboard alone.
func (b *Board) IsVirtual() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.virtual
}

// Read returns a copy of the content, or nil if that is empty or of another format.
func (b *Board) Read(format Format) []byte {
	b.mu.Lock()
	defer b.mu.Unlock()
	if format != b.format || len(b.data) == 0 {
		return nil
	}
	return bytes.Clone(b.data)
}

// Write replaces the content with a copy of data. The next write sends once on the result, and closes it.
func (b *Board) Write(format Format, data []byte) (replaced <-chan struct{}) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.replaced != nil {
		b.replaced <- struct{}{}
		close(b.replaced)
	}
	b.format = format
	b.data = bytes.Clone(data)
	b.replaced = make(chan struct{}, 1)
	return b.replaced
}
