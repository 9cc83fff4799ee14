package e2e

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/keys"
	"github.com/ebipilot/ebipilot/internal/protocol/transport"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/testkit"
)

// dialRaw connects to a game without a client, so that a test can send any bytes.
func dialRaw(t *testing.T, g *testkit.Game) net.Conn {
	t.Helper()
	conn := must(transport.Dial(g.SocketPath()))(t)
	t.Cleanup(func() { _ = conn.Close() })
	noError(t, conn.SetDeadline(time.Now().Add(testTimeout)))
	return conn
}

// rawClient writes JSON-RPC requests by hand.
type rawClient struct {
	t       *testing.T
	conn    net.Conn
	replies *bufio.Scanner
	// sent counts the requests so far.
	sent int
}

// exchange sends a request, and checks that the reply has its id and contains want.
func (c *rawClient) exchange(method, params, want string) {
	c.t.Helper()
	// An id may be a number or a string, so the requests take turns.
	id := strconv.Itoa(c.sent)
	if c.sent%2 == 1 {
		id = `"call-` + id + `"`
	}
	c.sent++
	must(fmt.Fprintf(c.conn, `{"jsonrpc":"2.0","id":%s,"method":%q,"params":%s}`, id, method, params))(c.t)
	if !c.replies.Scan() {
		c.t.Fatalf("%s: no reply: %v", method, c.replies.Err())
	}
	got := c.replies.Text()
	if !strings.HasPrefix(got, `{"jsonrpc":"2.0","id":`+id+`,`) || !strings.Contains(got, want) {
		c.t.Errorf("%s %s:\n got %.300s\nwant %s", method, params, got, want)
	}
}

// This test sends the bytes that autoebiten's client sends, and checks what that client must get back.
func TestCompatibleWire(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	conn := dialRaw(t, launchProbe(t, newestEngine(t), testkit.WithDir(dir)))
	c := &rawClient{t: t, conn: conn, replies: bufio.NewScanner(conn)}

	c.exchange("ping", `null`, `"result":{"tick":1,"ok":true,"version":"`)
	c.exchange("input", `{"action":"hold","key":"KeyD","duration_ticks":0,"async":false}`,
		`"result":{"tick":8,"success":true}`)

	// That client sends 0,0 for a click that has no position, so such a click stays put unless it is "exact".
	c.exchange("mouse", `{"action":"position","x":40,"y":30,"button":"","duration_ticks":6}`,
		`"success":true,"x":40,"y":30}`)
	c.exchange("mouse", `{"action":"hold","x":0,"y":0,"button":"MouseButtonLeft","duration_ticks":1}`,
		`"x":40,"y":30}`)
	c.exchange("mouse", `{"action":"hold","x":0,"y":0,"button":"MouseButtonLeft","exact":true}`, `"x":0,"y":0}`)
	c.exchange("state", `{"path":"clicks"}`, `"value":[{"x":40,"y":30},{"x":0,"y":0}]`)
	c.exchange("mouse", `{"action":"position","x":0,"y":9}`, `"x":0,"y":9}`)
	c.exchange("mouse", `{"action":"position","x":0,"y":0}`, `"x":0,"y":0}`)
	c.exchange("wheel", `{"x":0,"y":-3,"async":false}`, `"success":true`)
	c.exchange("get_wheel_position", `null`, `"x":0,"y":-3}`)

	c.exchange("screenshot", `{"output":"a.png","base64":false,"sync":true}`,
		`"success":true,"path":`+strconv.Quote(filepath.Join(dir, "a.png")))
	c.exchange("screenshot", `{"output":"","base64":true}`, `"data":"iVBORw0KGgo`)
	c.exchange("list_custom_commands", `null`, `"result":[]`)
	c.exchange("wait-for", `{"condition":"x == 6"}`, `"ticks":0`)

	// Errors have JSON-RPC's codes.
	const unknownCommand = `"message":"unknown custom command \"x\"; the game has registered none"`
	c.exchange("custom", `{"name":"x","request":""}`, `"code":-32000,`+unknownCommand+`,"data":{"kind":"not_found"`)
	c.exchange("inptu", `{}`, `"code":-32601,"message":"unknown method \"inptu\"; did you mean \"input\"?"`)
	c.exchange("input", `{"key":"Spcae"}`, `"code":-32602`)
	c.exchange("input", `["KeyA"]`, `"code":-32602`)
	c.exchange("step", `{"deadline":5}`, `"code":-32602`)

	c.exchange("exit", `null`, `"success":true`)
}

func TestEveryVerbAnswersWithItsTick(t *testing.T) {
	t.Parallel()
	startsWithTick := regexp.MustCompile(`^\{"tick":[1-9]`)
	g := launchTarget(t, "testdata/api", testkit.WithDir(t.TempDir()))
	for _, params := range everyVerb(t) {
		result, err := g.Client().Do(t.Context(), params)
		if err != nil || !startsWithTick.Match(result) {
			t.Errorf("%T: %.100s, %v", params, result, err)
		}
	}
}

func TestClientThatFinishedSendingGetsItsReplies(t *testing.T) {
	t.Parallel()
	const hold = `{"id":1,"method":"input","params":{"key":"D","duration_ticks":20}}`
	const read = `{"id":2,"method":"state","params":{"path":"x"}}`
	conn := dialRaw(t, launchProbe(t, newestEngine(t), testkit.WithRealtime()))
	must(io.WriteString(conn, hold+read))(t)
	noError(t, conn.(*net.UnixConn).CloseWrite())
	replies := string(must(io.ReadAll(conn))(t))
	if !strings.HasSuffix(replies, `"value":20}}`+"\n") {
		t.Errorf("got %s", replies)
	}
}

func TestLeavingInMidRequestStopsItsTicksAndLetsGo(t *testing.T) {
	t.Parallel()
	g := launchProbe(t, newestEngine(t))
	ctx, cancel := context.WithCancel(t.Context())
	result := make(chan error, 1)
	go func() {
		_, err := rpc.Call(ctx, g.Client(), rpc.Input{Key: "D", DurationTicks: 1e9})
		result <- err
	}()
	eventually(t, "the hold has begun", func() bool { return readState[int](t, g, "x") > 0 })
	cancel()
	wantError(t, <-result, rpc.KindInterrupted)

	// Reads are served between ticks, so two that agree mean that ticks have stopped.
	eventually(t, "the game stands still", func() bool {
		return readState[int](t, g, "updates") == readState[int](t, g, "draws")
	})
	x := readState[int](t, g, "x")
	noError(t, g.Step(5))
	noError(t, g.Expect(fmt.Sprint("x == ", x)))
}

// mixedRequests returns what the nth of many clients asks. Each client has a key and a finger of its own.
func mixedRequests(n int) []catalog.Params {
	return []catalog.Params{
		rpc.Step{Ticks: 3},
		rpc.Input{Key: keys.Key(n).String()},
		rpc.State{},
		rpc.Status{},
		rpc.Ping{},
		rpc.Screenshot{Base64: true},
		rpc.Logs{},
		rpc.Mouse{X: &n},
		rpc.Wait{Condition: "changed(updates)"},
		rpc.Custom{Name: "echo"},
		rpc.GetMousePosition{},
		rpc.Gamepad{Button: "0"},
		rpc.InputState{},
		rpc.Touch{ID: n, X: &n, Y: &n},
		rpc.Perf{},
		rpc.Events{},
		rpc.State{Find: "score"},
		rpc.Watch{Path: []string{"updates"}, Ticks: 2},
	}
}

// The game is built with the race detector, which ends it on a race.
func TestManyClientsAtOnce(t *testing.T) {
	t.Parallel()
	g := launchTarget(t, "testdata/api", testkit.WithRace())

	// One client asks for far more than it will ever read.
	greedy := dialRaw(t, g)
	must(io.WriteString(greedy, strings.Repeat(`{"id":1,"method":"keys"}`, 2000)))(t)

	// Another leaves in the middle of what it sends.
	leaver := dialRaw(t, g)
	must(io.WriteString(leaver, `{"id":1,"method":"st`))(t)
	noError(t, leaver.Close())

	var clients sync.WaitGroup
	for n := range 32 {
		clients.Go(func() {
			for _, params := range mixedRequests(n) {
				_, err := g.Client().Do(t.Context(), params)
				// Ping may fail, because a busy machine can make a tick look like a stall.
				_, isPing := params.(rpc.Ping)
				if err != nil && !isPing {
					t.Errorf("%T: %v", params, err)
				}
			}
		})
	}
	clients.Wait()

	// One of the clients has held D, for six ticks.
	noError(t, g.Expect("@stats.score == 6"))

	// A pause ends the other clients' steps, and nothing else may go wrong.
	for range 8 {
		clients.Go(func() {
			for _, params := range []catalog.Params{rpc.Resume{}, rpc.Step{Ticks: 3}, rpc.State{}, rpc.Pause{}} {
				_, err := g.Client().Do(t.Context(), params)
				if err != nil && !strings.Contains(err.Error(), "another command paused the game") {
					t.Errorf("%T: %v", params, err)
				}
			}
		})
	}
	clients.Wait()
	noError(t, g.Shutdown())
}
