// Package browser plays a game that is built for js/wasm in Chrome or Chromium.
//
// A Tab stands in for the process of a native game. It has that process's pid, socket, log, journal and
// connection to the owner, so nothing above it need know of the browser. The agent in the page reaches
// it by the messages of package bridge, which go over the browser's DevTools pipe.
package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/ebipilot/ebipilot/internal/host/loopback"
	"github.com/ebipilot/ebipilot/internal/protocol/bridge"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/internal/protocol/hostfiles"
	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
	"github.com/ebipilot/ebipilot/rpc"
)

// Options say what to play, and in what.
type Options struct {
	// Config is what the game is told. Its Socket may be empty, for the default path.
	Config handoff.Config
	// Args and Env are the program's arguments and variables.
	Args []string
	Env  map[string]string
	// Program is the file of the game, and Loader the wasm_exec.js of the toolchain that has built it.
	Program, Loader string
	// Executable is the browser's program, and Profile the folder for all that it stores.
	Executable, Profile string
}

// Exit is how a tab has ended.
type Exit struct {
	// Status is the counterpart of a process's, such as "exit status 2".
	Status string
	Failed bool
}

// ending is an Exit with what the owner is to be told of it.
type ending struct {
	Exit
	// report is nil if the game has said it all.
	report *handoff.Event
}

// Tab is one run of a game, in a browser of its own. Any goroutine may use it.
type Tab struct {
	options Options
	site    *site
	port    *loopback.Listener
	relay   *relay
	// page is the owner's end of the bridge.
	page  *bridge.Peer
	watch watchdog
	// tick is the last tick that the game has started.
	tick atomic.Int64

	// chrome and socket are nil until the browser has started. The page is loaded only after that.
	chrome *chrome
	socket *socket
	frames frames

	// over ends once it is decided how the tab ends, which ending then says.
	over       context.Context
	markOver   context.CancelFunc
	endingOnce sync.Once
	ending     ending
	// done is closed when the browser is gone.
	done chan struct{}
}

// Open starts a browser in the background. Whatever then goes wrong is reported to the owner's socket.
func Open(o Options) (*Tab, error) {
	t := &Tab{options: o, watch: watchdog{now: realtime.Elapsed}, done: make(chan struct{})}
	var err error
	if t.site, err = newSite(o); err != nil {
		return nil, err
	}
	if t.port, err = loopback.Listen(loopback.AnyPort); err != nil {
		return nil, err
	}
	if t.relay, err = openRelay(o.Config); err != nil {
		t.port.Close()
		return nil, err
	}
	t.over, t.markOver = context.WithCancel(context.Background())
	t.page = bridge.NewPeer(t.sendToPage)
	t.servePage()
	go t.run()
	return t, nil
}

// Wait returns once the browser is gone, and has written what it stores.
func (t *Tab) Wait() Exit {
	<-t.done
	return t.ending.Exit
}

// Kill ends the game at once, so that it saves nothing more.
func (t *Tab) Kill() { t.end(ending{Exit: Exit{Status: "the browser was closed", Failed: true}}) }

// end decides how the tab ends, unless that has been done.
func (t *Tab) end(e ending) {
	t.endingOnce.Do(func() {
		t.ending = e
		t.markOver()
	})
}

// fail ends the tab for a cause. account says what has happened, in a way that "at tick N" can follow.
func (t *Tab) fail(status, account string, cause rpc.Cause) {
	cause.Tick = t.tick.Load()
	if cause.Tick > 0 {
		account += fmt.Sprint(" at tick ", cause.Tick)
	}
	if cause.Message != "" {
		account += ": " + cause.Message
	}
	report := &handoff.Event{Stage: handoff.Ended, Message: account, Cause: &cause}
	t.end(ending{Exit: Exit{Status: status, Failed: true}, report: report})
}

// run is the tab's whole life.
func (t *Tab) run() {
	defer close(t.done)
	var serving sync.WaitGroup
	serving.Go(func() {
		// If this fails, the page does not load, which the launch reports.
		_ = t.port.Serve(t.over, t.site)
	})
	if err := t.start(); err != nil {
		report := &handoff.Event{Stage: handoff.Failed, Message: err.Error()}
		t.end(ending{Exit: Exit{Status: "the browser did not start", Failed: true}, report: report})
	}
	<-t.over.Done()

	t.page.Close()
	t.relay.hangUpLockstep()
	if t.socket != nil {
		t.socket.stopListening()
	}
	if t.chrome != nil {
		t.chrome.close()
	}
	if t.socket != nil {
		// A client takes this to mean that the game is gone.
		t.socket.hangUp()
	}
	serving.Wait()
	t.port.Close()
	if t.ending.report != nil {
		t.relay.report(*t.ending.report)
	}
	t.relay.close()
}

// start starts the browser, opens the game's socket and loads the page.
func (t *Tab) start() error {
	var err error
	if t.chrome, err = startChrome(t.over, t.options); err != nil {
		return err
	}
	context.AfterFunc(t.chrome.ctx, func() {
		t.fail("the browser is gone", "the browser ended", rpc.Cause{Kind: rpc.CauseExit})
	})
	if t.socket, err = t.listen(); err != nil {
		return err
	}
	script, err := pageScript(t.options)
	if err != nil {
		return err
	}
	return t.chrome.load(t.over, t.site.address(), script, t.onEvent)
}

// servePage says what is done with each of the page's messages.
func (t *Tab) servePage() {
	hostfiles.Serve(t.page, t.options.Config.Dir)
	t.relay.serve(t.page, t.tick.Load)
	bridge.Start.Serve(t.page, t.describeLaunch)
	bridge.Resize.Serve(t.page, func(ctx context.Context, size rpc.Size) (bridge.Nothing, error) {
		return bridge.Nothing{}, t.chrome.resize(ctx, size)
	})
	bridge.Tick.Watch(t.page, func(tick int64) {
		t.watch.noteLife()
		t.tick.Store(tick)
		t.relay.setTick(tick)
	})
	bridge.Working.Watch(t.page, t.watch.noteWork)
	bridge.Alive.Watch(t.page, func(bridge.Nothing) { t.watch.noteLife() })
	bridge.Exited.Watch(t.page, func(status int) {
		t.end(ending{Exit: Exit{Status: fmt.Sprint("exit status ", status), Failed: status != 0}})
	})
	bridge.ContextLost.Watch(t.page, func(bridge.Nothing) {
		t.fail("context lost", "the game lost its WebGL context", rpc.Cause{Kind: rpc.CauseContextLost})
	})
}

func (t *Tab) describeLaunch(context.Context, bridge.Nothing) (bridge.Launch, error) {
	t.watch.noteLife()
	launch := bridge.Launch{Config: t.options.Config, PID: t.chrome.pid, Browser: t.chrome.product}
	launch.Config.Socket = t.socket.path
	launch.Journal = t.relay.past
	return launch, nil
}

// sendToPage does not wait, as the page may be busy for any length of time.
func (t *Tab) sendToPage(text []byte) {
	argument, _ := json.Marshal(string(text)) // A string always encodes.
	go func() {
		err := t.chrome.deliver(t.over, t.frames.gameContext(), argument)
		if err != nil && !errors.Is(err, context.Canceled) {
			t.relay.print(t.tick.Load(), "ebipilot: a message did not reach the page: "+err.Error())
		}
	}()
}
