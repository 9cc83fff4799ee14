package rpc

import (
	"fmt"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// Ping checks that the game is listening and able to run ticks.
type Ping struct{ returns[PingResult] }

// PingResult has the release of ebipilot that the game was built with.
type PingResult struct {
	Reply
	OK      bool   `json:"ok"`
	Version string `json:"version"`
}

// Version asks which releases of ebipilot and the engine the game was built with.
type Version struct{ returns[VersionResult] }

// VersionResult has the releases that the game was built with.
type VersionResult struct {
	Reply
	// Version is the release of ebipilot, and Protocol the version of its wire protocol.
	Version  string `json:"version,omitempty"`
	Protocol int    `json:"protocol,omitempty"`
	// Engine is the version of Ebitengine.
	Engine string `json:"engine,omitempty"`
}

// Status asks what the game is doing and how it is set up. A game answers it even when it has
// stalled or panicked.
type Status struct{ returns[StatusResult] }

// Phase is what a game is doing.
type Phase string

// The phases of a game whose process is alive.
const (
	Running Phase = "running"
	Paused  Phase = "paused"
	// Stalled is a game whose loop has stopped making progress.
	Stalled Phase = "stalled"
	// Crashed is a game that has panicked, and is kept frozen so that it can be examined.
	Crashed Phase = "crashed"
	// Relaunching is a game during a [Restart], a [Rewind] or a [Reload]. Only its owner knows
	// of that, so a game that is asked on its own socket never reports it.
	Relaunching Phase = "relaunching"
)

// StatusResult describes a game whose process is alive.
type StatusResult struct {
	Reply
	PID    int    `json:"pid"`
	Name   string `json:"name,omitempty"`
	Socket string `json:"socket"`
	Phase  Phase  `json:"state"`
	Paused bool   `json:"paused"`
	// Problem, Stack and Cause are set for a game that has stalled or crashed.
	Problem string `json:"problem,omitempty"`
	Stack   string `json:"stack,omitempty"`
	Cause   *Cause `json:"cause,omitempty"`
	// TPS is the game's setting of ticks a second; -1 is SyncWithFPS.
	TPS int `json:"tps"`
	// Speed is the factor that [Speed] has set.
	Speed float64 `json:"speed"`
	// Render is "observed" if only the frames that someone looks at are rendered, and otherwise
	// "all".
	Render string `json:"render"`
	// Rendering is set while a look at the picture renders frames that had been put off.
	Rendering *Progress `json:"rendering,omitempty"`
	// SkipDraw is set if the game's Draw is skipped until someone looks.
	SkipDraw bool `json:"skip_draw"`
	// Sandbox is set if the game was launched so that it changes no real file.
	Sandbox bool `json:"sandbox"`
	// LibraryMode is set if the game is on the stock engine, and answers through module library.
	LibraryMode bool `json:"library_mode,omitempty"`
	// Mode is the input mode.
	Mode     string `json:"mode"`
	Headless bool   `json:"headless"`
	Renderer string `json:"renderer"`
	// Screen is the size that Layout returned, and Window the one it was given.
	Screen  Size   `json:"screen"`
	Window  Size   `json:"window"`
	Engine  string `json:"engine"`
	Version string `json:"version"`
	OS      string `json:"os"`
	Arch    string `json:"arch"`
	Go      string `json:"go"`

	// Patches is set if the engine is untested, to the minor whose patches it has. LeftOut then names the
	// parts of them that do not fit: packages of the engine, and "explore".
	Patches string   `json:"patches,omitempty"`
	LeftOut []string `json:"left_out,omitempty"`

	// Browser is set for a game in a browser, to that browser's name and version. Device is then the launch
	// option of that name, and Unavailable names what only a native game has.
	Browser     string   `json:"browser,omitempty"`
	Device      string   `json:"device,omitempty"`
	Unavailable []string `json:"unavailable,omitempty"`

	// Seed is nil if the game's randomness is not seeded.
	Seed *int64 `json:"seed,omitempty"`
	// Controlled lists the sources of variation that are the same in every run, and Uncontrolled
	// the rest. The sources are "math/rand", "crypto/rand", "map order", "time", "ActualFPS" and
	// "sound".
	Controlled   []string `json:"controlled"`
	Uncontrolled []string `json:"uncontrolled"`
	// Used is nil if it is not known, as for a game that was built without the overlay.
	Used *Used `json:"used,omitempty"`
	// FreeGoroutines counts the goroutines that stayed busy for so long that ticks no longer wait
	// for them.
	FreeGoroutines int `json:"free_goroutines,omitempty"`
	// Snapshots is nil for a game that was started by hand, or built with an older release.
	Snapshots *Snapshots `json:"snapshots,omitempty"`
	// OwnerSocket is where the owner of a launched game answers reset, checkpoint, rewind and
	// reload.
	OwnerSocket string `json:"owner_socket,omitempty"`
}

// Snapshots describes the copies of its process that a game takes, so that going back need not replay it all.
type Snapshots struct {
	// Latest is the tick of the last one that the process has taken or comes from, or 0.
	Latest int64 `json:"latest,omitempty"`
	// Obstacle says why the game can take none now. It is empty if nothing is known to be in the way.
	Obstacle string `json:"obstacle,omitempty"`
}

// Progress is how far a long piece of work has come.
type Progress struct {
	Done  int64 `json:"done"`
	Total int64 `json:"total"`
}

// Used is what the game and its libraries have used so far of the world outside the process. Each
// list has the first 100 names, as the game spelt them, whether or not the use succeeded.
type Used struct {
	CryptoRand   bool     `json:"crypto_rand,omitempty"`
	FilesRead    []string `json:"files_read,omitempty"`
	FilesWritten []string `json:"files_written,omitempty"`
	// Network has the addresses that were dialled or listened on.
	Network []string `json:"network,omitempty"`
}

// Exit ends the game. RunGame returns nil, so the game's own clean-up runs. A game that is
// stuck, or that is still there after the deadline, is ended by force.
type Exit struct{ returns[ExitResult] }

// ExitResult names the process that is ending.
type ExitResult struct {
	Ack
	PID int `json:"pid"`
}

func init() {
	catalog.Declare(catalog.Spec[Ping, PingResult]{
		Doc: catalog.Doc{
			Name:    "ping",
			Group:   catalog.GroupGames,
			Summary: "Check that the game is there and able to run",
			Example: "ebipilot ping",
		},
		Traits: catalog.Traits{ReadOnly: true, Unpatched: true},
		Text:   func(Ping, PingResult) string { return "OK: game is running" },
	})
	catalog.Declare(catalog.Spec[Version, VersionResult]{
		Doc: catalog.Doc{
			Name:    "version",
			Group:   catalog.GroupGames,
			Summary: "Show the release of ebipilot here and in the game",
			Help:    "The command shows its tag, or else its release and commit. --json has all that is known of its build.",
			Example: "ebipilot version",
		},
		Traits: catalog.Traits{ReadOnly: true, Unpatched: true},
		Text: func(_ Version, r VersionResult) string {
			return protocol.VersionText(protocol.Release, r.Version)
		},
	})
	catalog.Declare(catalog.Spec[Status, StatusResult]{
		Doc: catalog.Doc{
			Name:    "status",
			Group:   catalog.GroupGames,
			Summary: "Show how the game is",
			Help:    "For a game that has stalled or panicked, this includes the stack.",
			Example: "ebipilot status --json",
		},
		Traits: catalog.Traits{ReadOnly: true, Tool: true, Unpatched: true},
		Text:   statusText,
	})
	catalog.Declare(catalog.Spec[Exit, ExitResult]{
		Doc: catalog.Doc{
			Name:    "exit",
			Group:   catalog.GroupGames,
			Summary: "End the game",
			Help: "RunGame returns nil, so the game's own clean-up runs. A game that is stuck, or that is still\n" +
				"there after the deadline, is ended by force. The command returns once the process is gone.",
			Example: "ebipilot exit",
		},
		Traits: catalog.Traits{Tool: true, Unpatched: true},
		Text:   func(Exit, ExitResult) string { return "OK: exit signal sent" },
	})
}

func statusText(_ Status, r StatusResult) string {
	lines := []string{fmt.Sprintf("OK: %s at tick %d", r.Phase, r.Tick)}
	for _, row := range statusRows(r) {
		if row.value != "" {
			lines = append(lines, fmt.Sprintf("%-9s %s", row.label, row.value))
		}
	}
	if r.Stack != "" {
		lines = append(lines, "", strings.TrimRight(r.Stack, "\n"))
	}
	return strings.Join(lines, "\n")
}

// statusRow is one line of a status. It is left out if its value is empty.
type statusRow struct{ label, value string }

func statusRows(r StatusResult) []statusRow {
	display := "in a window"
	if r.Headless {
		display = "headless"
	}
	render := r.Render
	if r.SkipDraw {
		render += ", with Draw skipped until someone looks"
	}
	tps := tpsText(r.TPS)
	if r.Speed != 1 && r.Speed != 0 {
		tps += fmt.Sprintf(", at %vx speed", r.Speed)
	}
	seed := ""
	if r.Seed != nil {
		seed = fmt.Sprint(*r.Seed)
	}
	files := ""
	if r.Sandbox {
		files = "in a sandbox"
	}
	varies := r.Uncontrolled
	if r.FreeGoroutines > 0 {
		varies = append(varies, fmt.Sprintf("%d busy goroutines", r.FreeGoroutines))
	}
	return []statusRow{
		{label: "pid", value: fmt.Sprint(r.PID)},
		{label: "name", value: r.Name},
		{label: "socket", value: r.Socket},
		{label: "screen", value: fmt.Sprintf("%v, %s at %v", r.Screen, display, r.Window)},
		{label: "renderer", value: r.Renderer},
		{label: "browser", value: browserText(r)},
		{label: "lacks", value: strings.Join(r.Unavailable, "; ")},
		{label: "render", value: render},
		{label: "tps", value: tps},
		{label: "mode", value: r.Mode},
		{label: "engine", value: engineText(r)},
		{label: "left out", value: strings.Join(r.LeftOut, ", ")},
		{label: "seed", value: seed},
		{label: "files", value: files},
		{label: "repeats", value: strings.Join(r.Controlled, ", ")},
		{label: "varies", value: strings.Join(varies, ", ")},
		{label: "used", value: usedText(r.Used)},
		{label: "snapshots", value: snapshotsText(r.Snapshots)},
		{label: "problem", value: r.Problem},
	}
}

func engineText(r StatusResult) string {
	switch {
	case r.LibraryMode:
		return r.Engine + ", unpatched, in library mode"
	case r.Patches != "":
		return r.Engine + ", untested, with the patches for " + r.Patches
	default:
		return r.Engine
	}
}

func browserText(r StatusResult) string {
	if r.Device == "" {
		return r.Browser
	}
	return r.Browser + ", as a " + r.Device
}

func snapshotsText(s *Snapshots) string {
	switch {
	case s == nil:
		return ""
	case s.Obstacle == "" && s.Latest == 0:
		return "none yet"
	case s.Obstacle == "":
		return fmt.Sprint("the latest is of tick ", s.Latest)
	case s.Latest == 0:
		return "none, so going back replays: " + words.PrintableLine(s.Obstacle)
	}
	return fmt.Sprintf("none since tick %d: %s", s.Latest, words.PrintableLine(s.Obstacle))
}

// usedText returns what a game has used, on one line. Of a long list it gives the first few names.
func usedText(used *Used) string {
	const maxNamed = 3
	if used == nil {
		return ""
	}
	var parts []string
	if used.CryptoRand {
		parts = append(parts, "crypto/rand")
	}
	add := func(label string, names []string) {
		if len(names) > 0 {
			parts = append(parts, label+" "+words.PrintableLine(words.JoinFirst(names, maxNamed)))
		}
	}
	add("read", used.FilesRead)
	add("wrote", used.FilesWritten)
	add("network", used.Network)
	return strings.Join(parts, "; ")
}
