package rpc

import (
	"fmt"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
)

// Ping checks that the game is there and able to run ticks.
type Ping struct{ returns[PingResult] }

// PingResult has the release of ebipilot in the game.
type PingResult struct {
	Reply
	OK      bool   `json:"ok"`
	Version string `json:"version"`
}

// Version asks which releases the game was built with.
type Version struct{ returns[VersionResult] }

// VersionResult has the releases that the game was built with.
type VersionResult struct {
	Reply
	Version  string `json:"version,omitempty"`
	Protocol int    `json:"protocol,omitempty"`
	Engine   string `json:"engine,omitempty"`
}

// Status asks how the game is. It is answered even if the game is stuck.
type Status struct{ returns[StatusResult] }

// Phase is what a game is doing.
type Phase string

// The phases of a game whose process is alive.
const (
	Running Phase = "running"
	Paused  Phase = "paused"
	Stalled Phase = "stalled"
	Crashed Phase = "crashed" // It panicked, and is frozen for a post-mortem.
)

// StatusResult describes a game.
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
	// TPS is the game's setting; -1 is SyncWithFPS.
	TPS int `json:"tps"`
	// Speed is the factor that the verb speed has set.
	Speed float64 `json:"speed"`
	// Render is observed or all.
	Render   string `json:"render"`
	SkipDraw bool   `json:"skip_draw"`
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

	// Seed is absent if randomness is not under control.
	Seed *int64 `json:"seed,omitempty"`
	// Controlled has those of math/rand, crypto/rand, map order, time, ActualFPS
	// and sound that are the same in every run, and Uncontrolled the rest.
	Controlled   []string `json:"controlled"`
	Uncontrolled []string `json:"uncontrolled"`
	// FreeGoroutines counts those that stayed busy for so long that ticks no longer wait for them.
	FreeGoroutines int `json:"free_goroutines,omitempty"`
	// OwnerSocket answers reset, checkpoint, rewind and reload, for a launched game.
	OwnerSocket string `json:"owner_socket,omitempty"`
}

// Exit ends the game.
type Exit struct{ returns[ExitResult] }

// ExitResult names the process that is ending.
type ExitResult struct {
	Ack
	PID int `json:"pid"`
}

func init() {
	catalog.Declare(catalog.Spec[Status, StatusResult]{
		Doc: catalog.Doc{
			Name: "status", Group: catalog.GroupGames, Summary: "Show how the game is",
			Help:    "For a game that has stalled or panicked, this includes the stack.",
			Example: "ebipilot status --json",
		},
		Traits: catalog.Traits{ReadOnly: true, Tool: true},
		Text:   statusText,
	})
	catalog.Declare(catalog.Spec[Ping, PingResult]{
		Doc: catalog.Doc{
			Name: "ping", Group: catalog.GroupGames, Summary: "Check that the game is there and able to run",
			Example: "ebipilot ping",
		},
		Traits: catalog.Traits{ReadOnly: true},
		Text:   func(Ping, PingResult) string { return "OK: game is running" },
	})
	catalog.Declare(catalog.Spec[Version, VersionResult]{
		Doc: catalog.Doc{
			Name: "version", Group: catalog.GroupGames, Summary: "Show the release of ebipilot here and in the game",
			Help:    "The command's is its tag, or else its release and commit. --json has all that is known of its build.",
			Example: "ebipilot version",
		},
		Traits: catalog.Traits{ReadOnly: true},
		Text: func(_ Version, r VersionResult) string {
			return protocol.VersionText(protocol.Release, r.Version)
		},
	})
	catalog.Declare(catalog.Spec[Exit, ExitResult]{
		Doc: catalog.Doc{
			Name: "exit", Group: catalog.GroupGames, Summary: "End the game",
			Help: "RunGame returns nil, so the game's own clean-up runs. A game that is stuck, or that is still\n" +
				"there after the deadline, is ended by force. The command returns once the process is gone.",
			Example: "ebipilot exit",
		},
		Traits: catalog.Traits{Tool: true},
		Text:   func(Exit, ExitResult) string { return "OK: exit signal sent" },
	})
}

func statusText(_ Status, r StatusResult) string {
	display := "in a window"
	if r.Headless {
		display = "headless"
	}
	tps, drawing := tpsText(r.TPS), r.Render
	if r.Speed != 1 && r.Speed != 0 {
		tps += fmt.Sprintf(", at %vx speed", r.Speed)
	}
	if r.SkipDraw {
		drawing += ", with Draw skipped until someone looks"
	}
	seed, varies := "", r.Uncontrolled
	if r.Seed != nil {
		seed = fmt.Sprint(*r.Seed)
	}
	if r.FreeGoroutines > 0 {
		varies = append(varies, fmt.Sprintf("%d busy goroutines", r.FreeGoroutines))
	}
	lines := []string{fmt.Sprintf("OK: %s at tick %d", r.Phase, r.Tick)}
	for _, row := range [][2]string{
		{"pid", fmt.Sprint(r.PID)},
		{"name", r.Name},
		{"socket", r.Socket},
		{"screen", fmt.Sprintf("%v, %s at %v", r.Screen, display, r.Window)},
		{"renderer", r.Renderer},
		{"render", drawing},
		{"tps", tps},
		{"mode", r.Mode},
		{"engine", r.Engine},
		{"seed", seed},
		{"repeats", strings.Join(r.Controlled, ", ")},
		{"varies", strings.Join(varies, ", ")},
		{"problem", r.Problem},
	} {
		if row[1] != "" {
			lines = append(lines, fmt.Sprintf("%-9s %s", row[0], row[1]))
		}
	}
	if r.Stack != "" {
		lines = append(lines, "", strings.TrimRight(r.Stack, "\n"))
	}
	return strings.Join(lines, "\n")
}
