package page

import (
	"context"
	"io"

	"github.com/ebipilot/ebipilot/internal/protocol/bridge"
)

// maxNotice is the most bytes in one notice. A whole state can be larger than the browser lets a message be.
const maxNotice = 1 << 20

type noticeWriter struct {
	owner  *bridge.Peer
	notice bridge.Notice[[]byte]
}

func (w noticeWriter) Write(data []byte) (int, error) {
	for start := 0; start < len(data); start += maxNotice {
		w.notice.Send(w.owner, data[start:min(start+maxNotice, len(data))])
	}
	return len(data), nil
}

// lockstepConn is a connection that the owner has made for the page.
type lockstepConn struct {
	io.Writer
	owner *bridge.Peer
	// unread is what is left of the last bytes that came.
	unread []byte
}

func (c *lockstepConn) Read(buffer []byte) (int, error) {
	if len(c.unread) == 0 {
		var err error
		if c.unread, err = bridge.ReadLockstep.Ask(context.Background(), c.owner, bridge.Nothing{}); err != nil {
			return 0, err
		}
	}
	n := copy(buffer, c.unread)
	c.unread = c.unread[n:]
	return n, nil
}

// Journal returns the place for the game's journal, whose file the owner has.
func (p *Page) Journal() Journal { return Journal{owner: p.Owner} }

// Journal implements journal.Store.
type Journal struct{ owner *bridge.Peer }

// Append passes a line on. If it cannot be written, the owner notes that in the file.
func (j Journal) Append(line []byte) error {
	bridge.Journal.Send(j.owner, line)
	return nil
}

// SetTick passes a tick on.
func (j Journal) SetTick(tick int64) { bridge.Tick.Send(j.owner, tick) }

// Close does nothing, as the file is the owner's.
func (Journal) Close() {}
