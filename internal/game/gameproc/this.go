package gameproc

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
	"time"

	"github.com/ebipilot/ebipilot/inputmode"
	"github.com/ebipilot/ebipilot/internal/game/determinism"
	"github.com/ebipilot/ebipilot/internal/game/feedback"
	"github.com/ebipilot/ebipilot/internal/game/page"
	"github.com/ebipilot/ebipilot/internal/game/registry"
	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/gamelog"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/internal/protocol/transport"
)

const (
	// envLogs, set to 0, leaves the output of a game started by hand alone.
	envLogs = "EBIPILOT_LOGS"
	// logTrimInterval is how often the log is trimmed while no tick does it.
	logTrimInterval = 250 * time.Millisecond
	// ownerCloseTimeout is how long a dying owner may take to close its sockets.
	ownerCloseTimeout = time.Second
)

var errOwnerGone = errors.New("it is gone")

// This returns the running process. It is first called while the engine or a clipboard library
// initialises, so a launched game is tied to its owner before its own code runs.
func This() *Process { return this() }

var this = sync.OnceValue(func() *Process {
	p := &Process{
		Runtime:   determinism.RealRuntime(),
		Mode:      globalMode{},
		Questions: &feedback.Asked,
		Stderr:    currentStderr{},
		Abort:     abort,
	}
	p.SystemDriver = wantsSystemDriver()
	registry.EnableEvents(p.Tick)

	// The runtime has read these variables, and what the game starts is not the game.
	_ = os.Unsetenv(handoff.EnvStart)
	_ = os.Unsetenv(handoff.EnvDeterminism)
	config := os.Getenv(handoff.Env)
	script := page.Find()
	switch {
	case script != nil:
		p.exitIfFailed(p.joinInBrowser(script))
	case config != "":
		_ = os.Unsetenv(handoff.Env)
		p.exitIfFailed(p.join(config))
		p.readEnvDrop()
	default:
		p.startByHand()
	}
	if p.Config.Headless {
		p.Clipboard.MakeVirtual()
	}
	if p.Log != nil {
		go p.trimLog()
	}
	return p
})

// globalMode is the input mode that the game itself can read and set.
type globalMode struct{}

func (globalMode) Get() inputmode.Mode     { return inputmode.Get() }
func (globalMode) Set(mode inputmode.Mode) { inputmode.Set(mode) }

// currentStderr looks up os.Stderr for each write, as a game may replace it.
type currentStderr struct{}

func (currentStderr) Write(data []byte) (int, error) { return os.Stderr.Write(data) }

func abort() {
	disk.StopWrites()
	os.Exit(1)
}

// exitIfFailed ends a game that has not joined its owner.
func (p *Process) exitIfFailed(err error) {
	if err == nil {
		return
	}
	fmt.Fprintln(os.Stderr, "ebipilot: cannot join the process that launched this game:", err)
	if errors.Is(err, errOwnerGone) {
		p.cleanUpAfterOwner()
	}
	os.Exit(1)
}

// join connects to the owner that a handoff.Config names.
func (p *Process) join(config string) error {
	if err := json.Unmarshal([]byte(config), &p.Config); err != nil {
		return err
	}
	owner, err := p.greetOwner()
	if err != nil {
		return err
	}
	p.Log, p.LogErr = gamelog.Open(p.Config.Log)
	if p.Config.Sandbox && !p.Runtime.Current().Files {
		// The owner says why. The game's own code must not get to run meanwhile.
		return errors.New("it has asked for a sandbox, which this build lacks")
	}
	if err := enterZone(p.Config.Zone); err != nil {
		p.Report(handoff.Event{Stage: handoff.Failed, Message: err.Error()})
		return err
	}
	p.watchOwner(owner)
	p.followTakes()
	return p.OpenFiles()
}

// greetOwner connects to the owner's socket, and reports that the process has started.
func (p *Process) greetOwner() (net.Conn, error) {
	owner, err := transport.Dial(p.Config.OwnerSocket)
	if transport.IsRefused(err) {
		return nil, errOwnerGone
	}
	if err != nil {
		return nil, err
	}
	p.Owner = owner
	p.sayHello()
	return owner, nil
}

func (p *Process) sayHello() {
	seeded := p.Runtime.Current()
	// A page has no files, and its storage is a copy.
	seeded.Files = seeded.Files || p.Page != nil
	p.Report(handoff.Event{
		Stage:    handoff.Hello,
		PID:      p.PID(),
		Protocol: protocol.Version,
		Release:  protocol.Release,
		Seeded:   &seeded,
	})
}

// watchOwner ends the process when the owner's connection closes. The owner never writes.
func (p *Process) watchOwner(owner net.Conn) {
	pid := os.Getpid()
	go func() {
		_, _ = io.Copy(io.Discard, owner)
		if os.Getpid() != pid {
			// This is a restored copy, which gets a connection of its own.
			_ = owner.Close()
			return
		}
		p.cleanUpAfterOwner()
		os.Exit(1)
	}()
}

// cleanUpAfterOwner removes the files that an owner that is gone can no longer remove.
func (p *Process) cleanUpAfterOwner() {
	disk.StopWrites()
	if socket := p.socket.Load(); socket != nil {
		socket.Close()
	}
	config := p.Config
	// The owner's listeners may be closed a moment after its connection.
	realtime.Poll(ownerCloseTimeout, time.Millisecond, func() bool {
		return !rundir.Listening(config.OwnerSocket) && !rundir.Listening(config.Control)
	})
	rundir.Dir(config.RuntimeDir).Forget(rundir.Record{
		PID:         os.Getpid(),
		Log:         config.Log,
		Journal:     config.Journal,
		History:     config.History,
		Control:     config.Control,
		OwnerSocket: config.OwnerSocket,
	})
}

// startByHand configures a game that has no owner, from its environment.
func (p *Process) startByHand() {
	switch os.Getenv(handoff.EnvHeadless) {
	case "1":
		p.Config.Headless = true
	case "0":
		p.Config.Headless = false
	default:
		// A test's mocks draw headless.
		p.Config.Headless = !handoff.HasDisplay() || handoff.HasTestkit
	}
	if socket := rundir.SocketFromEnv(); socket != "" {
		// The path is made absolute before the game can change its folder.
		p.Config.Socket, _ = filepath.Abs(socket)
	}
	switch {
	case os.Getenv(envLogs) == "0":
		p.LogErr = errors.New(envLogs + " is 0")
	case isTest():
		p.LogErr = errors.New("the output of a test belongs to go test")
	default:
		p.Log, p.LogErr = gamelog.Capture()
	}
}

// HeadlessUnasked reports whether the game is headless only because there is no display.
func (p *Process) HeadlessUnasked() bool {
	unasked := !p.Launched() && os.Getenv(handoff.EnvHeadless) == ""
	return unasked && !handoff.HasDisplay() && !p.LibraryMode
}

// trimLog keeps the log bounded while no tick runs to do so, and watches for a full disk.
func (p *Process) trimLog() {
	ticker := realtime.NewTicker(logTrimInterval)
	for range ticker.C {
		p.Log.Mark(p.Tick())
		p.Log.CheckRoom()
	}
}

// isTest reports whether this program was made by go test.
func isTest() bool {
	if len(os.Args) == 0 {
		return false
	}
	program := strings.TrimSuffix(os.Args[0], ".exe")
	return strings.HasSuffix(program, ".test")
}
