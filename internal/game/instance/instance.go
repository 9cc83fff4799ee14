// Package instance puts the agent's parts together for one call of RunGame, and starts and
// ends it. Begin here to see how the parts fit:
//
//   - gameproc has the process: its owner, files and socket.
//   - verbs answers requests, on their connections' goroutines.
//   - tasks carries their work to the game loop.
//   - loop decides when ticks run, and watchdog notices when they do not.
//   - gestures works the virtual devices.
//   - replay journals all that reaches the game, and plays it back.
package instance

import (
	"encoding/json"
	"fmt"
	"image"
	"os"
	"runtime"

	"github.com/ebipilot/ebipilot/internal/game/feedback"
	"github.com/ebipilot/ebipilot/internal/game/fonts"
	"github.com/ebipilot/ebipilot/internal/game/gameproc"
	"github.com/ebipilot/ebipilot/internal/game/gestures"
	"github.com/ebipilot/ebipilot/internal/game/globals"
	"github.com/ebipilot/ebipilot/internal/game/loop"
	"github.com/ebipilot/ebipilot/internal/game/replay"
	"github.com/ebipilot/ebipilot/internal/game/scene"
	"github.com/ebipilot/ebipilot/internal/game/sound"
	"github.com/ebipilot/ebipilot/internal/game/sprites"
	"github.com/ebipilot/ebipilot/internal/game/state"
	"github.com/ebipilot/ebipilot/internal/game/tracer"
	"github.com/ebipilot/ebipilot/internal/game/verbs"
	"github.com/ebipilot/ebipilot/internal/protocol/bridge"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
	"github.com/ebipilot/ebipilot/internal/protocol/wire"
)

// Instance is the agent for one call of RunGame. Unless its comment says otherwise, a
// method belongs to the game loop's goroutine.
type Instance struct {
	game *verbs.Game
}

// New makes the parts, and plays what the journal has before the first tick. From then on
// the game's own code may run only through the loop. It opens no socket.
func New(engine loop.Engine, process *gameproc.Process) *Instance {
	config := process.Config
	game := &verbs.Game{
		Engine:    engine,
		Process:   process,
		Socket:    &gameproc.Socket{},
		Root:      newRoot(engine.Root, config),
		Frames:    &verbs.FrameBuffer{},
		Coverage:  &feedback.Counters{},
		Discarder: &verbs.Discarder{},
	}
	in := &Instance{game: game}
	game.Exit = in.exit
	options := loop.Options{
		Engine:    engine,
		Hooks:     &hooks{game: game},
		Runtime:   process.Runtime,
		Questions: process.Questions,
		Images:    &process.Images,
		Page:      process.Page,
		Stderr:    process.Stderr,
		Launched:  process.Launched(),
		Headless:  config.Headless,
		Paused:    config.Paused,
		SkipDraw:  config.SkipDraw,
		NeedsGPU:  config.GPU,
	}
	if fonts.InState() {
		options.BeforeDrawing = func() { fonts.Locate(game.Root) }
	}
	game.Loop = loop.New(options)
	if process.Lockstep != nil {
		traced := tracer.Game{Engine: engine, Loop: game.Loop, Root: game.Root, Runtime: process.Runtime}
		traced.Sound = process.SoundDevice
		game.Tracer = tracer.New(process.Lockstep, *config.Lockstep, traced)
	}
	if config.Width > 0 {
		engine.Resize(config.Width, config.Height)
	}

	// The first view is set before the recorder listens, as every relaunch is given it anew.
	devices := &virtual.Devices{}
	devices.SetView(config.Desktop)
	history := newHistory(game)
	history.follow()
	game.Snapshot = history.snapshotFor
	game.ExpectStop = history.expectStop
	game.Recorder = newRecorder(game, devices, history)
	game.Screen = newScreen(game)
	game.Root.ShowsSprite = game.Screen.Sprites.Shows
	if process.LibraryMode {
		game.Root.CannotObserve = verbs.NeedsPatch("a condition on text, sprites or sounds")
	}
	game.Sounds = sound.NewNames(game.Root, process.Files.WorkingFolder(), process.SoundDevice)
	if process.HasSoundDevice() {
		game.Root.Listen = func() func(string) bool { return game.Sounds.Listen().Hears }
	}
	game.Gestures = gestures.NewPlayer(devices, game.Recorder, game.Screen)
	game.Gestures.Root = game.Root
	game.Gestures.Files = process.Files

	process.SetTickSource(game.Loop.Tick)
	process.Runtime.Begin()
	game.Follow(config.Inquiry)
	game.Recorder.CatchUp(game.CallAgain)
	return in
}

// newRoot returns the game's state, with what the program's debug information adds to it.
func newRoot(value any, config handoff.Config) *state.Game {
	if config.Lockstep != nil && config.Lockstep.WithoutSymbols {
		noVariables := func() (map[string][]state.Variable, error) { return nil, bridge.Variables.Refusal() }
		return &state.Game{Value: value, Variables: noVariables}
	}
	state.UseProgram(state.Program{Variables: globals.Packages, Captures: globals.Captures})
	return &state.Game{Value: value, Variables: globals.Packages, Constants: globals.Constants}
}

func newScreen(game *verbs.Game) *gestures.Screen {
	engine := game.Engine
	return &gestures.Screen{
		Files:   game.Process.Files,
		Lines:   scene.Lines,
		Sprites: sprites.NewNames(game.Root, game.Process.Files.WorkingFolder(), engine.SourceOf, game.Loop.Tick),
		Pixels: scene.Reader{
			Screen: func() *image.RGBA { return engine.Screen(false) },
			Source: engine.ReadSource,
		},
	}
}

func newRecorder(game *verbs.Game, devices *virtual.Devices, history *history) *replay.Recorder {
	process := game.Process
	return replay.NewRecorder(replay.Options{
		Journal: process.Journal,
		Past:    process.TakePast(),
		Platform: journal.Platform{
			OS:     runtime.GOOS,
			Arch:   runtime.GOARCH,
			Engine: gameproc.EngineVersion(),
			Go:     runtime.Version(),
			Seeded: process.Runtime.Current(),
		},
		ReplayOver:      process.Runtime.EndReplay,
		Devices:         devices,
		Mode:            process.Mode,
		Tick:            game.Loop.Tick,
		HashState:       history.hashState,
		ReadsFineCursor: process.ReadsFineCursor,
	})
}

// Start is New, and then opens the game's socket.
//
// A game started by hand runs on without a socket if it cannot have one, as it
// would on the stock engine. A launched game would be of no use, so it fails.
func Start(engine loop.Engine, process *gameproc.Process) (*Instance, error) {
	in := New(engine, process)
	err := listen(in.game)
	switch {
	case err != nil && process.Launched():
		process.Report(handoff.Event{Stage: handoff.Failed, Message: err.Error()})
		// What follows RunGame is the game's own code again.
		process.Runtime.Enter()
		return nil, fmt.Errorf("ebipilot: %w", err)
	case err != nil:
		warn(process, "this game cannot be controlled: "+err.Error())
	case process.HeadlessUnasked():
		warn(process, fmt.Sprintf("there is no display, so the game runs headless (pid %d)", os.Getpid()))
	}
	return in, nil
}

// listen opens the game's socket.
func listen(game *verbs.Game) error {
	socket := game.Socket
	handle := func(call wire.Call) (json.RawMessage, *wire.Error) {
		if socket.Abandoned() {
			// The request had been read when a snapshot was taken, and this is a restored copy.
			return nil, &wire.Error{Code: wire.CodeFailed, Message: "the request was the original's"}
		}
		return game.Handle(call)
	}
	return game.Process.Listen(socket, &wire.Server{Handle: handle})
}

// warn puts a line in the game's output.
func warn(process *gameproc.Process, message string) {
	_, _ = fmt.Fprintln(process.Stderr, "ebipilot:", message)
}

// Handle answers one request. Any goroutine may call it, except the game loop's.
func (in *Instance) Handle(call wire.Call) (json.RawMessage, *wire.Error) {
	return in.game.Handle(call)
}

// Loop returns the game loop. Any goroutine may call it.
func (in *Instance) Loop() *loop.Loop { return in.game.Loop }

// Busy reports whether the agent needs frames to keep coming.
func (in *Instance) Busy() bool { return in.game.Loop.Busy() || in.game.Gestures.Busy() }

// Records reports whether the game keeps a journal. Any goroutine may call it.
func (in *Instance) Records() bool { return in.game.Recorder.Records() }

// Input turns what the real devices did in the tick that is starting into what
// the game is to see. The agent keeps s, to report on it.
func (in *Instance) Input(s *virtual.Snapshot) {
	mode := in.game.Recorder.Input(s)
	in.game.Gestures.Input(s, mode)
}

// View is called before each tick of a driven game, with the real window's
// view or, if there is none, zero. It returns the parts to be replaced.
func (in *Instance) View(actual virtual.View) virtual.View {
	pinned := in.game.Recorder.View(actual)
	// Pin allocates, so it is kept out of ticks that change nothing.
	if pinned != in.game.Process.Pinned() {
		in.game.Process.Pin(pinned)
	}
	return pinned
}
