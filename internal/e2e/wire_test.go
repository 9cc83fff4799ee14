package e2e

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/keys"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/testkit"
)

func dialRaw(t *testing.T, g *testkit.Game) *net.UnixConn {
	t.Helper()
	conn := must(net.DialUnix("unix", nil, &net.UnixAddr{Net: "unix", Name: g.SocketPath()}))(t)
	t.Cleanup(func() { _ = conn.Close() })
	noError(t, conn.SetDeadline(time.Now().Add(testTimeout)))
	return conn
}

// These are the bytes that autoebiten's client sends, and what it must get back.
func TestCompatibleWire(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	g := launchProbe(t, newestEngine(t), testkit.WithDir(dir))
	conn := dialRaw(t, g)
	replies := bufio.NewScanner(conn)
	for i, exchange := range [][3]string{
		{"ping", `null`, `"result":{"tick":1,"ok":true,"version":"`},
		{"input", `{"action":"hold","key":"KeyD","duration_ticks":0,"async":false}`, `"result":{"tick":8,"success":true}`},
		{"mouse", `{"action":"position","x":40,"y":30,"button":"","duration_ticks":6}`, `"success":true,"x":40,"y":30}`},
		{"mouse", `{"action":"hold","x":0,"y":0,"button":"MouseButtonLeft","duration_ticks":1}`, `"x":40,"y":30}`},
		{"mouse", `{"action":"hold","x":0,"y":0,"button":"MouseButtonLeft","exact":true}`, `"x":0,"y":0}`},
		{"state", `{"path":"clicks"}`, `"value":[{"x":40,"y":30},{"x":0,"y":0}]`},
		{"mouse", `{"action":"position","x":0,"y":9}`, `"x":0,"y":9}`},
		{"mouse", `{"action":"position","x":0,"y":0}`, `"x":0,"y":0}`},
		{"wheel", `{"x":0,"y":-3,"async":false}`, `"success":true`},
		{"get_wheel_position", `null`, `"x":0,"y":-3}`},
		{"screenshot", `{"output":"a.png","base64":false,"sync":true}`, `"success":true,"path":"` + filepath.Join(dir, "a.png") + `"`},
		{"screenshot", `{"output":"","base64":true}`, `"data":"iVBORw0KGgo`},
		{"list_custom_commands", `null`, `"result":[]`},
		{"wait-for", `{"condition":"x == 6"}`, `"ticks":0`},
		{"custom", `{"name":"x","request":""}`, `"code":-32000,"message":"unknown custom command \"x\"; the game has registered none","data":{"kind":"not_found"`},
		{"inptu", `{}`, `"code":-32601,"message":"unknown method \"inptu\"; did you mean \"input\"?"`},
		{"input", `{"key":"Spcae"}`, `"code":-32602`},
		{"input", `["KeyA"]`, `"code":-32602`},
		{"step", `{"deadline":5}`, `"code":-32602`},
		{"exit", `null`, `"success":true`},
	} {
		id := []string{fmt.Sprint(i), fmt.Sprintf(`"call-%d"`, i)}[i%2]
		must(fmt.Fprintf(conn, `{"jsonrpc":"2.0","id":%s,"method":%q,"params":%s}`, id, exchange[0], exchange[1]))(t)
		if !replies.Scan() {
			t.Fatalf("%s: no reply: %v", exchange[0], replies.Err())
		}
		if got := replies.Text(); !strings.HasPrefix(got, `{"jsonrpc":"2.0","id":`+id+`,`) || !strings.Contains(got, exchange[2]) {
			t.Errorf("%s %s:\n got %.300s\nwant %s", exchange[0], exchange[1], got, exchange[2])
		}
	}
}

// everyVerb returns a call of each that suits the game in testdata/api, with exit last.
func everyVerb(t *testing.T) (calls []catalog.Params) {
	t.Helper()
	needs := map[string]string{
		"input": `{"key": "A"}`, "type": `{"text": "a"}`, "mouse": `{"x": 1}`, "drag": `{"from": "0,0", "to": [1, 1]}`, "touch": `{"x": 1, "y": 1}`,
		"gamepad": `{"button": 0}`, "drop": `{"path": "."}`, "window": `{"action": "focus"}`, "resize": `{"size": "99x99"}`, "timeline": `{"events": []}`,
		"wait": `{"changed": "updates"}`, "expect": `{"condition": "updates > 0"}`, "custom": `{"name": "echo"}`, "watch": `{"path": "updates"}`,
		"golden": fmt.Sprintf(`{"name": "g", "update": true, "dir": %q}`, t.TempDir()), "video": fmt.Sprintf(`{"ticks": 2, "output": %q}`, filepath.Join(t.TempDir(), "v.gif")),
		"image":   `{"path": "sprite", "base64": true}`,
		"desktop": `{"scale": 2}`, "rewind": `{"to": 1}`,
		"set": `{"path": "updates", "value": 5}`, "screenshot": `{"base64": true}`, "profile": fmt.Sprintf(`{"output": %q}`, filepath.Join(t.TempDir(), "p")),
	}
	exit := catalog.Find("exit")
	for _, verb := range append(slices.DeleteFunc(catalog.Verbs(), func(v *catalog.Verb) bool { return v == exit }), exit) {
		members := must(catalog.Members([]byte(needs[verb.Name])))(t)
		calls = append(calls, must(verb.Decode(members))(t))
	}
	return calls
}

func TestEveryVerbAnswersWithItsTick(t *testing.T) {
	t.Parallel()
	g := testkit.Launch(t, "testdata/api", testkit.WithDir(t.TempDir()), testkit.WithTimeout(testTimeout))
	for _, params := range everyVerb(t) {
		if result, err := g.Client().Do(t.Context(), params); err != nil || !regexp.MustCompile(`^\{"tick":[1-9]`).Match(result) {
			t.Errorf("%T: %.100s, %v", params, result, err)
		}
	}
}

func TestClientThatFinishedSendingGetsItsReplies(t *testing.T) {
	t.Parallel()
	conn := dialRaw(t, launchProbe(t, newestEngine(t), testkit.WithRealtime()))
	must(io.WriteString(conn, `{"id":1,"method":"input","params":{"key":"D","duration_ticks":20}}{"id":2,"method":"state","params":{"path":"x"}}`))(t)
	noError(t, conn.CloseWrite())
	if got := string(must(io.ReadAll(conn))(t)); !strings.HasSuffix(got, `"value":20}}`+"\n") {
		t.Errorf("got %s", got)
	}
}

func TestLeavingInMidRequestStopsItsTicksAndLetsGo(t *testing.T) {
	t.Parallel()
	g := launchProbe(t, newestEngine(t))
	ctx, cancel := context.WithCancel(t.Context())
	result := make(chan error)
	go func() {
		_, err := rpc.Call(ctx, g.Client(), rpc.Input{Key: "D", DurationTicks: 1e9})
		result <- err
	}()
	eventually(t, "the hold has begun", func() bool { return readState[int](t, g, "x") > 0 })
	cancel()
	wantError(t, <-result, rpc.KindInterrupted)
	// Reads are served between ticks, so two that agree mean that ticks have stopped.
	eventually(t, "the game stands still", func() bool { return readState[int](t, g, "updates") == readState[int](t, g, "draws") })
	x := readState[int](t, g, "x")
	noError(t, g.Step(5))
	noError(t, g.Expect(fmt.Sprint("x == ", x)))
}

// The game is built with the race detector, which ends it on a race.
func TestManyClientsAtOnce(t *testing.T) {
	t.Parallel()
	g := testkit.Launch(t, "testdata/api", testkit.WithRace(), testkit.WithTimeout(testTimeout))

	// One client asks for far more than it will ever read.
	must(io.WriteString(dialRaw(t, g), strings.Repeat(`{"id":1,"method":"keys"}`, 2000)))(t)

	// Another leaves in the middle of what it sends.
	leaver := dialRaw(t, g)
	must(io.WriteString(leaver, `{"id":1,"method":"st`))(t)
	noError(t, leaver.Close())

	var clients sync.WaitGroup
	for i := range 32 {
		clients.Go(func() {
			for _, params := range []catalog.Params{
				rpc.Step{Ticks: 3}, rpc.Input{Key: keys.Key(i).String()}, rpc.State{}, rpc.Status{}, rpc.Resume{}, rpc.Ping{},
				rpc.Screenshot{Base64: true}, rpc.Logs{}, rpc.Mouse{X: &i}, rpc.Wait{Condition: "changed(updates)"},
				rpc.Custom{Name: "echo"}, rpc.Pause{}, rpc.GetMousePosition{}, rpc.Gamepad{Button: "0"}, rpc.InputState{},
				rpc.Touch{ID: i, X: &i, Y: &i}, rpc.Perf{}, rpc.Events{}, rpc.State{Find: "score"}, rpc.Watch{Path: []string{"updates"}, Ticks: 2},
			} {
				_, err := g.Client().Do(t.Context(), params)
				if _, isPing := params.(rpc.Ping); err != nil && !isPing { // A busy machine may make a tick look like a stall.
					t.Errorf("%T: %v", params, err)
				}
			}
		})
	}
	clients.Wait()
	noError(t, g.Expect("@stats.score == 6"))
	noError(t, g.Shutdown())
}
