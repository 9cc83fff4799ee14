package page

import (
	"bytes"
	"context"
	"io"
	"testing"
	"testing/iotest"

	"github.com/ebipilot/ebipilot/internal/protocol/bridge"
	"github.com/ebipilot/ebipilot/rpc"
)

// fakeScript is a page whose owner is in this process.
type fakeScript struct {
	owner   *bridge.Peer
	receive func([]byte)
	// fetching has what IsFetching is to say, call by call, before it says false for good.
	fetching []bool
}

// Send leaves a refused message to show as one that has not come.
func (s *fakeScript) Send(text []byte) { _ = s.owner.Receive(text) }

func (s *fakeScript) Listen(receive func([]byte)) { s.receive = receive }
func (*fakeScript) Yield()                        {}
func (*fakeScript) AwaitPaint()                   {}

func (s *fakeScript) IsFetching() bool {
	if len(s.fetching) == 0 {
		return false
	}
	isFetching := s.fetching[0]
	s.fetching = s.fetching[1:]
	return isFetching
}

func joined(t *testing.T) (*Page, *fakeScript) {
	t.Helper()
	script := &fakeScript{}
	script.owner = bridge.NewPeer(func(text []byte) { script.receive(text) })
	bridge.Start.Serve(script.owner, func(context.Context, bridge.Nothing) (bridge.Launch, error) {
		return bridge.Launch{PID: 7}, nil
	})
	p, _, err := Join(script)
	if err != nil || p.PID != 7 {
		t.Fatalf("got %+v, %v", p, err)
	}
	return p, script
}

func TestAFrameWaitsForOneFileAfterAnother(t *testing.T) {
	p, script := joined(t)
	// The game asks for its second file only in the turn after the first has come.
	script.fetching = []bool{true, true, false, true, true, true}
	p.BetweenFrames()
	if len(script.fetching) > 0 {
		t.Errorf("the frame went on with %v still to come", script.fetching)
	}
}

func TestLongWritesAreCutIntoNotices(t *testing.T) {
	p, script := joined(t)
	var notices [][]byte
	bridge.Trace.Watch(script.owner, func(data []byte) { notices = append(notices, data) })
	data := bytes.Repeat([]byte("abc"), maxNotice/3+1)
	n, err := p.Writer(bridge.Trace).Write(data)
	if n != len(data) || err != nil || len(notices) != 2 || !bytes.Equal(bytes.Join(notices, nil), data) {
		t.Errorf("wrote %d bytes in %d notices, with %v", n, len(notices), err)
	}
}

func TestLockstepLosesNothingToShortReads(t *testing.T) {
	p, script := joined(t)
	pieces := []string{"go on\n", "stop\n"}
	bridge.ReadLockstep.Serve(script.owner, func(context.Context, bridge.Nothing) ([]byte, error) {
		if len(pieces) == 0 {
			return nil, rpc.Errorf(rpc.KindIO, "closed")
		}
		piece := pieces[0]
		pieces = pieces[1:]
		return []byte(piece), nil
	})
	got, err := io.ReadAll(iotest.OneByteReader(p.Lockstep()))
	if string(got) != "go on\nstop\n" || err == nil {
		t.Errorf("got %q, %v", got, err)
	}
}
