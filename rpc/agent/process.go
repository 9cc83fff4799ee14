package agent

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/ebipilot/ebipilot/internal/game/determinism"
	"github.com/ebipilot/ebipilot/internal/game/events"
	"github.com/ebipilot/ebipilot/internal/game/sound"
	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/gamelog"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/internal/protocol/trace"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
)

// envLogs, set to 0, leaves the output of a game started by hand alone.
const envLogs = "EBIPILOT_LOGS"

// process is what the agent knows before RunGame is called.
type process struct {
	config handoff.Config
	owner  net.Conn // Nil for a game started by hand.

	log    *gamelog.Log
	logErr error // Why log is nil.

	// These belong to the game loop. All are nil for a game started by hand.
	journal *journal.Writer
	replay  *replay
	trace   *trace.Writer

	pinned     atomic.Pointer[virtual.View]
	fineCursor atomic.Bool

	agent atomic.Pointer[Agent]
	sound atomic.Pointer[sound.Device]
}

// thisProcess is first called while the engine initialises, so a launched game
// is tied to its owner before its own code runs.
var thisProcess = sync.OnceValue(func() *process {
	p := &process{}
	p.pin(virtual.View{})
	events.Enable(p.currentTick)
	_ = os.Unsetenv(handoff.EnvDeterminism) // The runtime has read it.
	if config := os.Getenv(handoff.Env); config != "" {
		_ = os.Unsetenv(handoff.Env) // What the game starts is not the game.
		if err := p.join(config); err != nil {
			fmt.Fprintln(os.Stderr, "ebipilot: cannot join the process that launched this game:", err)
			if errors.Is(err, errNoOwner) {
				p.leave()
			}
			os.Exit(1)
		}
	} else {
		p.standAlone()
	}
	if p.log != nil {
		go p.trimLog()
	}
	return p
})

// Headless reports whether the engine is to run without a window.
func Headless() bool { return thisProcess().config.Headless }

// Launched reports whether the game has an owner.
func Launched() bool { return thisProcess().launched() }

func (p *process) launched() bool { return p.owner != nil }

var errNoOwner = errors.New("it is gone")

func (p *process) join(config string) error {
	err := json.Unmarshal([]byte(config), &p.config)
	if err != nil {
		return err
	}
	if p.owner, err = net.Dial("unix", p.config.OwnerSocket); errors.Is(err, syscall.ECONNREFUSED) {
		return errNoOwner
	} else if err != nil {
		return err
	}
	p.log, p.logErr = gamelog.Open(p.config.Log)
	settings := determinism.Current()
	p.report(handoff.Event{Stage: handoff.Hello, PID: os.Getpid(), Protocol: protocol.Version, Release: protocol.Release, Seeded: &settings})
	go p.dieWithOwner()
	p.pin(p.config.Desktop)
	return p.openFiles()
}

func (p *process) standAlone() {
	forced := os.Getenv(handoff.EnvHeadless)
	p.config.Headless = forced == "1" || forced != "0" && !handoff.HasDisplay()
	if socket := rundir.SocketFromEnv(); socket != "" {
		// Now, before the game can change its folder.
		p.config.Socket, _ = filepath.Abs(socket)
	}
	switch {
	case os.Getenv(envLogs) == "0":
		p.logErr = errors.New(envLogs + " is 0")
	case isTest():
		p.logErr = errors.New("the output of a test belongs to go test")
	default:
		p.log, p.logErr = gamelog.Capture()
	}
}

// report tells the owner, if there is one, what has happened. If that fails
// the owner is gone, which dieWithOwner sees to.
func (p *process) report(e handoff.Event) {
	if p.launched() {
		_ = json.NewEncoder(p.owner).Encode(e)
	}
}

func (p *process) dieWithOwner() {
	_, _ = io.Copy(io.Discard, p.owner)
	p.leave()
	os.Exit(1)
}

// leave tidies up after an owner that is gone.
func (p *process) leave() {
	disk.StopWrites()
	c := p.config
	record := rundir.Record{PID: os.Getpid(), Log: c.Log, Journal: c.Journal, History: c.History, Control: c.Control, OwnerSocket: c.OwnerSocket}
	if a := p.agent.Load(); a != nil {
		a.closeSocket()
	}
	// The owner's listener may be closed a moment after this connection.
	realtime.Poll(time.Second, time.Millisecond, func() bool { return !rundir.Listening(c.OwnerSocket) && !rundir.Listening(c.Control) })
	rundir.Dir(p.config.RuntimeDir).Forget(record)
}

// trimLog keeps the log bounded while no tick runs to do so.
func (p *process) trimLog() {
	for range realtime.NewTicker(250 * time.Millisecond).C {
		p.log.Mark(p.currentTick())
	}
}

func (p *process) currentTick() int64 {
	if a := p.agent.Load(); a != nil {
		return a.tick.Load()
	}
	return 0
}

// isTest reports whether this program was made by go test.
func isTest() bool {
	return len(os.Args) > 0 && strings.HasSuffix(strings.TrimSuffix(os.Args[0], ".exe"), ".test")
}
