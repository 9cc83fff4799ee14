package process

import (
	"maps"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/browser"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/doctor"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
)

// browserStartTime is added to a game's time for its first frame, for the browser to start and compile it.
const browserStartTime = 30 * time.Second

func pageHint(spec Spec) string {
	if spec.Page == "" {
		return ""
	}
	return "; its page must run a .wasm file with new Go(), and not wait for a click"
}

// openInBrowser is the end of spawn for a game in a browser. Its sandbox is the browser's profile, so a reset
// keeps what it has stored, and a replay starts from what the run did.
func (p *Process) openInBrowser(spec Spec) error {
	executable, err := doctor.FindBrowser()
	if err != nil {
		return err
	}
	config, err := p.config(spec)
	if err != nil {
		return err
	}
	start, err := spec.startVariable()
	if err != nil {
		return err
	}
	determinism := spec.determinism()
	determinism.Files = false
	env := map[string]string{}
	maps.Copy(env, spec.Env)
	env[handoff.EnvDeterminism] = determinism.Variable(!spec.Paused)
	env[handoff.EnvStart] = start

	tab, err := browser.Open(browser.Options{
		Config:     config,
		Args:       spec.Args,
		Env:        env,
		Program:    spec.Program.Executable,
		Loader:     spec.Program.Loader,
		Executable: executable,
		Profile:    p.Record.View(),
	})
	if err != nil {
		return err
	}
	p.kill = tab.Kill
	p.reapTimeout += browser.CloseTimeout
	reaped := make(chan exitStatus, 1)
	go func() {
		exit := tab.Wait()
		reaped <- exitStatus{text: exit.Status, failed: exit.Failed}
	}()
	go p.follow(reaped)
	return nil
}
