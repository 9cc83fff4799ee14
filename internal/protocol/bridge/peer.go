// Package bridge is the channel between a game in a browser and its owner.
//
// A page has no sockets and no files, so its owner has them in its place. The two exchange messages of
// JSON, in order. Each end is a Peer, which can call the other and wait for its answer, or notify it and
// go on. messages.go lists what they say.
package bridge

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"

	"github.com/ebipilot/ebipilot/rpc"
)

// kind says what a message is.
type kind string

const (
	kindNotice kind = ""
	kindCall   kind = "call"
	kindAnswer kind = "answer"
	// kindCancel says that the caller no longer waits.
	kindCancel kind = "cancel"
)

// message is what goes over the channel. The page's script writes notices too.
type message struct {
	Kind kind   `json:"kind,omitempty"`
	Name string `json:"name,omitempty"`
	// ID is the caller's number for a call.
	ID    int64           `json:"id,omitempty"`
	Body  json.RawMessage `json:"body,omitempty"`
	Error *rpc.Error      `json:"error,omitempty"`
}

// Peer is one end of the channel. Any goroutine may use it.
type Peer struct {
	send func(text []byte)
	// closing ends when the peer is closed.
	closing context.Context
	close   context.CancelFunc

	mu       sync.Mutex
	servers  map[string]server
	watchers map[string]func(json.RawMessage) error
	lastID   int64
	// answers has a channel for each call that this end waits for.
	answers map[int64]chan message
	// cancels has a function for each call that this end is serving.
	cancels map[int64]context.CancelFunc
}

// server answers the calls of one name.
type server func(ctx context.Context, body json.RawMessage) (json.RawMessage, error)

// NewPeer returns a peer that gives its messages to send. That must not wait for the other end to act on them.
func NewPeer(send func(text []byte)) *Peer {
	p := &Peer{
		send:     send,
		servers:  map[string]server{},
		watchers: map[string]func(json.RawMessage) error{},
		answers:  map[int64]chan message{},
		cancels:  map[int64]context.CancelFunc{},
	}
	p.closing, p.close = context.WithCancel(context.Background())
	return p
}

// Close fails every call of this end's, now and later, and cancels those that it serves.
func (p *Peer) Close() { p.close() }

// IsCalling reports whether this end is waiting for an answer.
func (p *Peer) IsCalling() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.answers) > 0
}

// IsServing reports whether this end has yet to send an answer.
func (p *Peer) IsServing() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.cancels) > 0
}

// Receive takes in the other end's next message. A notice has been acted on when it returns, whereas
// a call is served on a goroutine of its own.
func (p *Peer) Receive(text []byte) error {
	var m message
	if err := json.Unmarshal(text, &m); err != nil {
		return err
	}
	if m.Kind == kindNotice {
		return p.receiveNotice(m)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case m.Kind == kindCall:
		ctx, cancel := context.WithCancel(p.closing)
		p.cancels[m.ID] = cancel
		go p.serve(ctx, p.servers[m.Name], m)
	case m.Kind == kindAnswer && p.answers[m.ID] != nil:
		p.answers[m.ID] <- m
		delete(p.answers, m.ID)
	case m.Kind == kindCancel && p.cancels[m.ID] != nil:
		p.cancels[m.ID]()
	}
	return nil
}

func (p *Peer) receiveNotice(m message) error {
	p.mu.Lock()
	watch := p.watchers[m.Name]
	p.mu.Unlock()
	if watch == nil {
		return unknownError(m.Name)
	}
	return watch(m.Body)
}

func unknownError(name string) *rpc.Error {
	return rpc.Errorf(rpc.KindMismatch, "the game and its owner are of different releases: one knows no %q", name)
}

// serve answers a call. answer is nil if its name is not known.
func (p *Peer) serve(ctx context.Context, answer server, call message) {
	reply := message{Kind: kindAnswer, ID: call.ID, Error: unknownError(call.Name)}
	if answer != nil {
		var err error
		reply.Error = nil
		if reply.Body, err = answer(ctx, call.Body); err != nil {
			reply.Error = rpc.AsError(err, rpc.KindRefused)
		}
	}
	p.post(reply)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.cancels[call.ID]()
	delete(p.cancels, call.ID)
}

func (p *Peer) post(m message) {
	text, _ := json.Marshal(m) // The body is JSON already, and the rest always encodes.
	p.send(text)
}

// call waits for the other end's answer.
func (p *Peer) call(ctx context.Context, name string, body json.RawMessage) (message, error) {
	answered := make(chan message, 1)
	p.mu.Lock()
	p.lastID++
	id := p.lastID
	p.answers[id] = answered
	p.mu.Unlock()

	p.post(message{Kind: kindCall, Name: name, ID: id, Body: body})
	select {
	case answer := <-answered:
		return answer, nil
	case <-ctx.Done():
	case <-p.closing.Done():
	}
	p.mu.Lock()
	delete(p.answers, id)
	p.mu.Unlock()
	switch {
	case len(answered) > 0:
		// The last answers of a game come just before its end.
		return <-answered, nil
	case p.closing.Err() != nil:
		return message{}, rpc.Errorf(rpc.KindExited, "the game ended before it answered")
	}
	p.post(message{Kind: kindCancel, ID: id})
	return message{}, fmt.Errorf("%s: %w", name, context.Cause(ctx))
}

// Call is the name of a request that has an answer.
type Call[In, Out any] string

// Ask has the other end answer a request. If ctx ends first, so does the context of the other end's server.
func (c Call[In, Out]) Ask(ctx context.Context, p *Peer, in In) (Out, error) {
	var out Out
	body, err := json.Marshal(in)
	if err != nil {
		return out, err
	}
	answer, err := p.call(ctx, string(c), body)
	if err != nil {
		return out, err
	}
	if answer.Body != nil {
		err = json.Unmarshal(answer.Body, &out)
	}
	if answer.Error != nil {
		return out, answer.Error
	}
	return out, err
}

// Serve has a function answer the other end's requests. Its result is passed on even if it fails.
func (c Call[In, Out]) Serve(p *Peer, answer func(context.Context, In) (Out, error)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.servers[string(c)] = func(ctx context.Context, body json.RawMessage) (json.RawMessage, error) {
		var in In
		if err := json.Unmarshal(body, &in); err != nil {
			return nil, err
		}
		out, failure := answer(ctx, in)
		encoded, err := json.Marshal(out)
		if failure != nil {
			return encoded, failure
		}
		return encoded, err
	}
}

// Notice is the name of a message that has no answer.
type Notice[T any] string

// Send returns at once.
func (n Notice[T]) Send(p *Peer, value T) {
	body, _ := json.Marshal(value) // Notices have only types that always encode.
	p.post(message{Name: string(n), Body: body})
}

// Watch has a function called with each of the other end's notices, by Receive. It must not block.
func (n Notice[T]) Watch(p *Peer, watch func(T)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.watchers[string(n)] = func(body json.RawMessage) error {
		var value T
		if err := json.Unmarshal(body, &value); err != nil {
			return err
		}
		watch(value)
		return nil
	}
}
