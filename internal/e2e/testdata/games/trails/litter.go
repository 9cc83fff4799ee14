package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"runtime"
	"strings"
	"sync"
)

var litters = flag.Bool("litter", false, "allocate in every Update, and collect garbage in some")

var (
	buffers = sync.Pool{New: func() any { return new([512]byte) }}
	// These keep what is allocated from staying on the stack.
	number *int
	word   string
	list   []byte
)

// litter makes four allocations of its own. It also uses pools, which a collection empties.
func litter(tick int) {
	number = new(int)
	list = make([]byte, 100+tick)
	word = strings.Repeat("ab", 50)
	word = fmt.Sprintf("%300s", "a long line")

	_, _ = io.Discard.Write(list)
	_, _ = io.WriteString(io.Discard, word)

	buffers.Put(buffers.Get())
	_, _ = fmt.Fprintf(io.Discard, "%900s", "a longer line")
	_, _ = json.Marshal(number)
	if tick%7 == 0 {
		// A pool keeps its contents through one collection.
		runtime.GC()
		runtime.GC()
	}
}
