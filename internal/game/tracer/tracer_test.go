package tracer_test

import (
	"errors"
	"net"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/ebipilot/ebipilot/internal/game/fakeengine"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/internal/protocol/trace"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
	"github.com/ebipilot/ebipilot/rpc"
)

// host is the other end of a game that is in lockstep, and whose score is its count of ticks.
type host struct {
	t      *testing.T
	engine *fakeengine.Engine
	game   *fakeengine.Game
	conn   net.Conn
	link   *trace.Link
}

// withHost runs a test once the game has reported its first tick.
func withHost(t *testing.T, skipDraw bool, test func(*host)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		config := handoff.Config{Headless: true, Paused: true, Lockstep: &trace.Lockstep{}}
		config.SkipDraw = skipDraw
		process := fakeengine.NewProcess(config)
		hostEnd, gameEnd := net.Pipe()
		process.Lockstep = trace.NewLink(gameEnd)
		root := &struct{ score int }{}
		engine := fakeengine.New()
		engine.Root = root
		engine.Update = func(*virtual.Snapshot) error {
			root.score++
			return nil
		}
		h := &host{t: t, engine: engine, game: fakeengine.Start(engine, process), conn: hostEnd, link: trace.NewLink(hostEnd)}
		defer h.game.Stop()
		defer h.hangUp()

		first := h.receive()
		if len(first.Ticks) != 1 || !first.Ticks[0].Hashed || process.LastReport().Stage != handoff.Ready {
			t.Fatalf("the game sent %+v, and was at the stage %q", first, process.LastReport().Stage)
		}
		test(h)
	})
}

func (h *host) hangUp() { _ = h.conn.Close() }

func (h *host) receive() trace.Reply {
	h.t.Helper()
	reply, err := h.link.ReceiveReply()
	if err != nil {
		h.t.Fatal(err)
	}
	return reply
}

func (h *host) ask(request trace.Request) trace.Reply {
	h.t.Helper()
	if err := h.link.SendRequest(request); err != nil {
		h.t.Fatal(err)
	}
	return h.receive()
}

// play makes calls, each a method and its parameters, and gives the first failure or nil.
func (h *host) play(calls ...string) <-chan *rpc.Error {
	done := make(chan *rpc.Error, 1)
	go func() {
		defer close(done)
		for _, call := range calls {
			method, params, _ := strings.Cut(call, " ")
			if _, failure := h.game.Call(method, params); failure != nil {
				done <- failure
				return
			}
		}
	}()
	return done
}

func TestAGameRunsTheTicksAskedForAndWaitsThereWithoutStalling(t *testing.T) {
	withHost(t, false, func(h *host) {
		done := h.play(`step {"ticks": 20}`)
		var hashed []int64
		for _, digest := range h.ask(trace.Request{Ask: trace.AskTicks, Ticks: 7, Stride: 3}).Ticks {
			if digest.Hashed {
				hashed = append(hashed, digest.Tick)
			}
		}
		if !slices.Equal(hashed, []int64{2, 5, 8}) {
			h.t.Errorf("the state was hashed on ticks %v", hashed)
		}

		fakeengine.Advance(2*rpc.DefaultDeadline + time.Second)
		if state := string(h.ask(trace.Request{Ask: trace.AskState}).State); !strings.Contains(state, `"score":8`) {
			h.t.Errorf("the state is %s", state)
		}
		if pixels := h.ask(trace.Request{Ask: trace.AskPixels}).Pixels; len(pixels.Rows) != 24 {
			h.t.Errorf("the picture has %d rows", len(pixels.Rows))
		}

		h.hangUp()
		if failure := <-done; failure != nil {
			h.t.Errorf("the step failed: %v", failure)
		}
	})
}

func TestAMeetingReportsASkippedDrawOnlyOnceItIsMadeUpFor(t *testing.T) {
	withHost(t, true, func(h *host) {
		done := h.play(`step {"ticks": 2}`, `ebipilot.meet {"stop": "step"}`, "text {}", `ebipilot.meet {"stop": "end"}`)
		more := trace.Request{Ask: trace.AskTicks, Ticks: 10}
		step := h.ask(more)
		if step.Stop != trace.AfterStep || len(step.Ticks) != 2 || step.Between.Drawn || step.Between.Hashed {
			h.t.Errorf("after the step: %+v, %+v", step, step.Between)
		}
		end := h.ask(more)
		if end.Stop != trace.AfterScript || len(end.Ticks) != 0 || !end.Between.Drawn || !end.Between.Hashed {
			h.t.Errorf("at the end: %+v, %+v", end, end.Between)
		}
		fakeengine.Advance(2 * rpc.DefaultDeadline)
		h.hangUp()
		if failure := <-done; failure != nil {
			h.t.Errorf("a call failed: %v", failure)
		}
	})
}

func TestAPictureThatCouldNotBeReadIsNotSent(t *testing.T) {
	withHost(t, false, func(h *host) {
		done := h.play(`step {"ticks": 20}`)
		h.ask(trace.Request{Ask: trace.AskTicks, Ticks: 1})
		h.engine.ReadError = errors.New("the device is lost")
		if err := h.link.SendRequest(trace.Request{Ask: trace.AskPixels}); err != nil {
			h.t.Fatal(err)
		}
		// A reply would block the game, as nobody receives it.
		if failure := <-done; failure == nil || !strings.Contains(failure.Message, "the device is lost") {
			h.t.Errorf("the step ended with %v", failure)
		}
	})
}
