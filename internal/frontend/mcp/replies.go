package mcp

import (
	"bytes"
	"encoding/json"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// replyWriter takes the server's messages, one in each Write, and gathers those that answer a batch.
// Any goroutine may use it.
type replyWriter struct {
	mu  sync.Mutex
	out io.Writer
	// unanswered has each call that is under way, with its batch. That is nil for a call that came alone.
	unanswered map[jsonrpc.ID]*batch
}

// batch is the answer to a batch of messages. The replyWriter's lock guards it.
type batch struct {
	answers []json.RawMessage
	// holds counts the calls that are under way, and one more until all of the batch has been read.
	holds int
}

func newBatch() *batch { return &batch{holds: 1} }

// expect notes a call of a batch, or of none if b is nil. It returns false if the id is in use.
func (w *replyWriter) expect(id jsonrpc.ID, b *batch) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if _, inUse := w.unanswered[id]; inUse {
		return false
	}
	w.unanswered[id] = b
	if b != nil {
		b.holds++
	}
	return true
}

func (w *replyWriter) Write(line []byte) (int, error) {
	message, _ := jsonrpc.DecodeMessage(line) // The SDK has just encoded it.
	w.mu.Lock()
	defer w.mu.Unlock()
	var b *batch
	if response, ok := message.(*jsonrpc.Response); ok {
		b = w.unanswered[response.ID]
		delete(w.unanswered, response.ID)
	}
	if b == nil {
		return w.out.Write(line)
	}
	b.answers = append(b.answers, bytes.Clone(line))
	return len(line), w.release(b)
}

func (*replyWriter) Close() error { return nil }

// refuse answers a message that the server will not see. b is nil unless the message came in a batch.
func (w *replyWriter) refuse(answer any, b *batch) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if b == nil {
		return w.writeLine(answer)
	}
	b.answers = append(b.answers, words.JSONOrNil(answer))
	return nil
}

// finishReading says that a batch has no more messages.
func (w *replyWriter) finishReading(b *batch) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.release(b)
}

// release writes a batch's answers once nothing holds it. A batch of notifications gets no answer.
func (w *replyWriter) release(b *batch) error {
	b.holds--
	if b.holds > 0 || len(b.answers) == 0 {
		return nil
	}
	return w.writeLine(b.answers)
}

func (w *replyWriter) writeLine(value any) error {
	_, err := w.out.Write(append(words.JSONOrNil(value), '\n'))
	return err
}
