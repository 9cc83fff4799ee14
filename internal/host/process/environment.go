package process

import (
	"cmp"
	"encoding/json"
	"maps"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/internal/protocol/launch"
)

// environment returns the game's variables, given those that it would inherit. Of two
// with one name, the later counts.
func (p *Process) environment(spec Spec, inherited []string) ([]string, error) {
	env := spec.Home.redirect(inherited, spec.Program.Wrapper)
	if home := spec.Env["HOME"]; home != "" {
		// A script that names its home folder means that on Windows too.
		env = append(env, homeSettings(runtime.GOOS, home)...)
	}
	if spec.CoverDir != "" {
		env = append(env, catalog.EnvCoverDir+"="+spec.CoverDir)
	}
	for _, name := range slices.Sorted(maps.Keys(spec.Env)) {
		env = append(env, name+"="+spec.Env[name])
	}
	if spec.Zone != "" {
		env = append(env, "TZ="+spec.Zone)
	}
	start, err := spec.startVariable()
	if err != nil {
		return nil, err
	}
	config, err := p.config(spec)
	if err != nil {
		return nil, err
	}
	encoded, err := json.Marshal(config)
	if err != nil {
		return nil, err
	}
	return append(env,
		haltOnRace(cmp.Or(spec.Env["GORACE"], os.Getenv("GORACE"))),
		handoff.Env+"="+string(encoded),
		handoff.EnvDeterminism+"="+spec.determinism().Variable(!spec.Paused),
		handoff.EnvStart+"="+start,
	), nil
}

// haltOnRace returns the variable that ends a game at its first data race, unless the
// user's own settings say otherwise. The detector's usual verdict is an exit status,
// which both log.Fatal and a reset lose.
func haltOnRace(usersSettings string) string {
	return strings.TrimSpace("GORACE=halt_on_error=1 " + usersSettings)
}

// config returns what the game is told as it starts.
func (p *Process) config(spec Spec) (handoff.Config, error) {
	view, err := launch.View(spec.Options)
	if err != nil {
		return handoff.Config{}, err
	}
	socket, err := spec.socket()
	if err != nil {
		return handoff.Config{}, err
	}
	fontFiles, err := readFontFiles(spec.Fonts)
	if err != nil {
		return handoff.Config{}, err
	}
	// With no cache, the game uses the folder for temporary files.
	backlogDir, _ := cache.Root()
	snapshotDir := ""
	obstacle := p.snapshots.obstacle(spec)
	if obstacle == "" {
		snapshotDir = p.snapshots.dir
	}
	options := spec.Options
	options.Args = nil
	options.Env = nil
	return handoff.Config{
		Options:     options,
		Width:       spec.Size.Width,
		Height:      spec.Size.Height,
		RenderAll:   spec.Render == launch.RenderAll,
		Desktop:     view,
		FontFiles:   fontFiles,
		Name:        spec.Name,
		Paused:      spec.Paused,
		Headless:    p.Headless,
		OwnerSocket: p.Record.OwnerSocket,
		RuntimeDir:  string(p.dir),
		Socket:      socket,
		Control:     p.Record.Control,
		Log:         p.Record.Log,
		Journal:     p.Record.Journal,
		Trace:       spec.Trace,
		Lockstep:    spec.Lockstep,
		Inquiry:     spec.Inquiry,
		History:     p.Record.History,
		GoesBack:    spec.GoesBack,
		Ignore:      spec.Ignore,
		SnapshotDir: snapshotDir,
		NoSnapshots: obstacle,
		BacklogDir:  backlogDir,
	}, nil
}
