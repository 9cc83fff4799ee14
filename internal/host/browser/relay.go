package browser

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"os"
	"sync"

	"github.com/ebipilot/ebipilot/internal/protocol/bridge"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/gamelog"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/transport"
)

// relay has the files and connections that a native game would open itself, and writes to them for a page.
// Any goroutine may use it.
type relay struct {
	// past is what the journal held at the start.
	past  []byte
	owner net.Conn
	log   *gamelog.Log
	// output appends to the log's file.
	output *os.File
	// trace and lockstep are nil unless the launch has asked for them.
	trace    *os.File
	lockstep net.Conn

	// mu guards journal, which is nil once the relay is closed.
	mu      sync.Mutex
	journal *journal.Writer
}

func openRelay(config handoff.Config) (*relay, error) {
	r := &relay{}
	if err := r.open(config); err != nil {
		r.hangUpLockstep()
		r.close()
		return nil, err
	}
	return r, nil
}

func (r *relay) open(config handoff.Config) error {
	var errs [5]error
	r.past, errs[0] = os.ReadFile(config.Journal)
	r.journal, errs[1] = journal.Open(config.Journal)
	r.output, errs[2] = disk.OpenRemovable(config.Log, os.O_WRONLY|os.O_APPEND)
	r.log, errs[3] = gamelog.Open(config.Log)
	r.owner, errs[4] = transport.Dial(config.OwnerSocket)
	err := errors.Join(errs[:]...)
	switch {
	case err != nil:
	case config.Lockstep != nil:
		r.lockstep, err = transport.Dial(config.Lockstep.Socket)
	case config.Trace != "":
		r.trace, err = os.OpenFile(config.Trace, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	}
	return err
}

// serve takes in a page's messages. tick returns the last tick that the game has started.
func (r *relay) serve(page *bridge.Peer, tick func() int64) {
	bridge.Journal.Watch(page, func(line []byte) {
		r.withJournal(func(w *journal.Writer) { w.AddLine(tick(), line) })
	})
	passOn(page, bridge.Reports, r.owner)
	if r.trace != nil {
		passOn(page, bridge.Trace, r.trace)
	}
	if r.lockstep != nil {
		passOn(page, bridge.Lockstep, r.lockstep)
		bridge.ReadLockstep.Serve(page, r.readLockstep)
	}
}

// passOn writes the bytes of a page's notices. Whoever was to read them notices a failure.
func passOn(page *bridge.Peer, notice bridge.Notice[[]byte], to io.Writer) {
	notice.Watch(page, func(data []byte) { _, _ = to.Write(data) })
}

func (r *relay) readLockstep(context.Context, bridge.Nothing) ([]byte, error) {
	// A request is one short line.
	buffer := make([]byte, 1<<10)
	n, err := r.lockstep.Read(buffer)
	return buffer[:n], err
}

func (r *relay) setTick(tick int64) {
	r.withJournal(func(w *journal.Writer) { w.SetTick(tick) })
}

func (r *relay) withJournal(use func(*journal.Writer)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.journal != nil {
		use(r.journal)
	}
}

// print adds a line to the log.
func (r *relay) print(tick int64, text string) {
	if _, err := r.output.WriteString(text + "\n"); err != nil {
		r.log.CheckRoom()
	}
	r.log.Mark(tick)
}

// report tells the owner what the game cannot.
func (r *relay) report(event handoff.Event) {
	// If this fails, the owner no longer listens.
	_ = json.NewEncoder(r.owner).Encode(event)
}

// hangUpLockstep frees whatever waits for the other runs.
func (r *relay) hangUpLockstep() {
	if r.lockstep != nil {
		_ = r.lockstep.Close()
	}
}

// close closes all else that is open. Each write has had its own failure.
func (r *relay) close() {
	r.withJournal(func(w *journal.Writer) {
		w.Close()
		r.journal = nil
	})
	if r.log != nil {
		_ = r.log.Close()
	}
	// Closing a nil file only returns an error.
	_ = r.output.Close()
	_ = r.trace.Close()
	if r.owner != nil {
		_ = r.owner.Close()
	}
}
