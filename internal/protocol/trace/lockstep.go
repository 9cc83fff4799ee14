package trace

import (
	"bufio"
	"encoding/json"
	"io"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/transport"
)

// Lockstep asks a game to run in lockstep with others.
//
// The game connects as its process starts, and sends an empty Reply. After its first tick, it sends
// one with a Report, and waits. It answers each Request with a Reply, and waits again. A game whose
// Link is closed plays on by itself.
type Lockstep struct {
	Socket string `json:"socket"`
	// Ignore and Only are paths, which say what of the state is hashed.
	Ignore []string `json:"ignore,omitempty"`
	Only   []string `json:"only,omitempty"`
	// OtherBuild is set if the game is compared with another build of it.
	OtherBuild bool `json:"other_build,omitempty"`
	// WithoutSymbols is set if the other game has no debug information, and so cannot read package variables or closures.
	WithoutSymbols bool `json:"without_symbols,omitempty"`
	// Diverted has the start of the inquiry.Taker.Key of each call that is to get its random numbers from
	// a stream of its own.
	Diverted []string `json:"diverted,omitempty"`
}

// Ask is what a Request is for.
type Ask string

// What a waiting game can be asked for.
const (
	// AskTicks has the game play on, and send a Report at its next Stop.
	AskTicks Ask = "ticks"
	// AskState is for the whole state.
	AskState Ask = "state"
	// AskNothing has the game call its exporters as AskState would, and send nothing of that. An
	// exporter may change the game, so it must be called as often in each run.
	AskNothing Ask = "nothing"
	// AskPixels has the game render its picture.
	AskPixels Ask = "pixels"
)

// Request is a message to a game that waits.
type Request struct {
	Ask Ask `json:"ask"`
	// Ticks is the most that AskTicks lets the game run.
	Ticks int64 `json:"ticks,omitempty"`
	// Stride has the state hashed on the last of those ticks, and on each Stride-th before it.
	// With 0 it is hashed on none.
	Stride int64 `json:"stride,omitempty"`
}

// HashesState reports whether the state is to be hashed on the nth of the request's ticks, counted from 1.
func (r Request) HashesState(nth int64) bool { return r.Stride > 0 && (r.Ticks-nth)%r.Stride == 0 }

// FirstRequest is what a new process does unasked.
var FirstRequest = Request{Ask: AskTicks, Ticks: 1, Stride: 1}

// Reply is a message from a game. It has the fields that were asked for.
type Reply struct {
	Report
	State  []byte `json:"-"`
	Pixels Pixels `json:"pixels"`
	// Took is how long it took to read State or Pixels.
	Took time.Duration `json:"took,omitempty"`
}

// Stop is why a game has stopped to report.
type Stop string

// All but AfterTicks lie between two ticks, and the script's player asks for them.
const (
	// AfterTicks is at the end of the last tick that was asked for.
	AfterTicks Stop = ""
	// AfterStep follows a step of the script, which may have had a skipped Draw made up for.
	AfterStep Stop = "step"
	// BeforeLeaving precedes a step that ends the process.
	BeforeLeaving Stop = "leaving"
	// AfterScript follows the last step, or the one that failed.
	AfterScript Stop = "end"
)

// IsLast reports whether no tick of the process follows, so that the state must be compared now.
func (s Stop) IsLast() bool { return s == BeforeLeaving || s == AfterScript }

// Report tells of the ticks since the last one.
type Report struct {
	Stop Stop `json:"stop,omitempty"`
	// Ticks has a digest of the end of each tick.
	Ticks Digests `json:"ticks,omitempty"`
	// Between is a digest of the present, unless Stop is AfterTicks.
	Between *Digest `json:"between,omitempty"`
	// Hashing is the time spent on hashing the state, and Playing is all the other time.
	Playing time.Duration `json:"playing,omitempty"`
	Hashing time.Duration `json:"hashing,omitempty"`
}

// Link is one end of a connection in lockstep, on which each message is a line of JSON. Only one
// goroutine may send, and only one receive.
type Link struct {
	conn io.Writer
	out  *json.Encoder
	in   *bufio.Reader
}

// NewLink returns a link over a connection, which the caller closes.
func NewLink(conn io.ReadWriter) *Link {
	return &Link{conn: conn, out: json.NewEncoder(conn), in: bufio.NewReader(conn)}
}

// Join connects a game to the socket of a Lockstep, until its process ends.
func Join(socket string) (*Link, error) {
	conn, err := transport.Dial(socket)
	if err != nil {
		return nil, err
	}
	return Greet(conn)
}

// Greet is Join for a connection that has been made.
func Greet(conn io.ReadWriter) (*Link, error) {
	link := NewLink(conn)
	return link, link.SendReply(Reply{})
}

// SendRequest is for the host's end.
func (l *Link) SendRequest(r Request) error { return l.out.Encode(r) }

// ReceiveRequest is for the game's end.
func (l *Link) ReceiveRequest() (Request, error) {
	var r Request
	err := l.receiveLine(&r)
	return r, err
}

// replyLine is a Reply without its State, which follows the line as it is. That can be tens of
// megabytes, which JSON would take a second to quote and unquote.
type replyLine struct {
	Reply
	StateSize uint32 `json:"state_size,omitempty"`
}

// SendReply is for the game's end.
func (l *Link) SendReply(r Reply) error {
	err := l.out.Encode(replyLine{Reply: r, StateSize: uint32(len(r.State))})
	if err == nil && len(r.State) > 0 {
		_, err = l.conn.Write(r.State)
	}
	return err
}

// ReceiveReply is for the host's end.
func (l *Link) ReceiveReply() (Reply, error) {
	var line replyLine
	err := l.receiveLine(&line)
	if err == nil && line.StateSize > 0 {
		line.State = make([]byte, line.StateSize)
		_, err = io.ReadFull(l.in, line.State)
	}
	return line.Reply, err
}

func (l *Link) receiveLine(message any) error {
	line, err := l.in.ReadBytes('\n')
	if err != nil {
		return err
	}
	return json.Unmarshal(line, message)
}
