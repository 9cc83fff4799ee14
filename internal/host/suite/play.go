package suite

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/evidence"
	"github.com/ebipilot/ebipilot/internal/host/launch"
	"github.com/ebipilot/ebipilot/internal/host/locate"
	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/internal/host/trouble"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// maxFilms is how many failures get a filmstrip. When everything fails, one cause is likely.
const maxFilms = 25

// attempt is a test while it runs.
type attempt struct {
	*runner
	test   *report.Test
	folder string
	game   *launch.Game
	client *rpc.Client
	trail  evidence.Trail
}

// play runs a test and fills it in. failed is called as soon as it has.
func (r *runner) play(ctx context.Context, t *report.Test, failed func()) {
	started := time.Now()
	a := &attempt{runner: r, test: t, folder: r.folders.For(r.Results, strings.Replace(t.Name, disk.ScriptSuffix, "", 1))}
	defer a.close()
	limited, cancel := context.WithTimeout(ctx, r.Limit)
	defer cancel()
	err := a.run(limited)
	if t.Seconds = time.Since(started).Seconds(); err == nil {
		t.Status = report.Passed
		return
	}
	if ctx.Err() != nil {
		return
	}
	failed()
	failure := *rpc.AsError(err, rpc.KindRefused)
	if failure.Kind == rpc.KindInterrupted {
		failure.Kind = rpc.KindTimeout
		failure.Message = strings.Replace(failure.Message, "interrupted", fmt.Sprintf("the time limit of %v ran out", r.Limit), 1)
	}
	t.Status, t.Error, t.Reproduce = report.Failed, &failure, r.Reproduce(*t)
	if a.game != nil {
		a.explain(ctx)
	}
}

func (a *attempt) close() {
	if a.client != nil {
		_ = a.client.Close()
	}
	if a.game != nil {
		a.game.Close(a.Deadline)
	}
}

func (a *attempt) run(ctx context.Context) (err error) {
	t, subject := a.test, a.subjects[a.test.File]
	o, s := subject.options, *subject.script
	o.Headless, o.Paused, o.PrivateHome, o.Timeout = !a.Headed, !a.Realtime, true, 2*a.Limit // ctx ends first.
	if t.Seed != nil {
		o.Seed, o.NoSeed = t.Seed, false
	}
	if a.game, err = launch.Start(ctx, o); err != nil {
		return err
	}
	if t.Seed != nil && a.game.Seed() == nil {
		return rpc.Errorf(rpc.KindRefused, "%s lacks ebipilot's overlay on the standard library, so a seed would do nothing", o.Program.Target)
	}
	t.Seed = a.game.Seed()
	if a.client, err = a.game.Connect(a.Deadline); err != nil {
		return err
	}

	var clash error
	s.Update, s.Results = a.Update, a.folder
	outcome, err := s.Run(ctx, a.client, func(step script.Step) {
		a.note(step, false)
		if step.Verb == "golden" && clash == nil {
			if clash = a.claim(step); clash != nil {
				t.Line = step.Line
			}
		}
	})
	if t.Tick = max(outcome.Tick, 1); outcome.Failed != nil {
		t.Line = outcome.Failed.Line
		a.note(*outcome.Failed, true)
	}
	if err := cmp.Or(err, clash); err != nil {
		return err
	}
	return a.finish(ctx)
}

func (a *attempt) note(s script.Step, failed bool) {
	said := strings.TrimPrefix(s.Text, "OK: ")
	a.trail.Add(evidence.Step{Place: fmt.Sprint("line ", s.Line), Call: s.Source, Tick: s.Tick, Said: said, Failed: failed})
}

// claim fails a step that has rewritten a golden which another step had agreed
// with. They can never both pass.
func (a *attempt) claim(s script.Step) error {
	var golden rpc.GoldenResult
	if err := json.Unmarshal(s.Result, &golden); err != nil {
		return err
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	here := fmt.Sprintf("%s:%d", a.test.File, s.Line)
	other, shared := a.goldens[golden.Path]
	if a.goldens[golden.Path] = here; !golden.Updated {
		return nil
	}
	a.test.Updated = append(a.test.Updated, golden.Path)
	if shared {
		return rpc.Errorf(rpc.KindExpectation, "%s and %s have different pictures for the golden %s; give each its own name", other, here, filepath.Base(golden.Path))
	}
	return nil
}

// finish ends a game whose steps have all passed, and fails if it has crashed.
//
// Its exit status alone says little: many games end with log.Fatal(RunGame(g)).
func (a *attempt) finish(ctx context.Context) error {
	if status, _ := rpc.Call(ctx, a.client, rpc.Status{}); status.Phase == rpc.Crashed {
		return trouble.Of(status)
	}
	a.game.Stop(a.Deadline)
	ended, asked := a.game.Ended()
	switch {
	case ended == nil || ended.Kind != rpc.KindCrashed:
		return nil
	case asked && evidence.Traceback(ended.Output) == "" && locate.RaceReport(ended) == "":
		return nil
	}
	ended.Message = "after the last step, " + ended.Message
	return ended
}

// explain adds to a failure what the game can tell of it.
func (a *attempt) explain(ctx context.Context) {
	t := a.test
	e := evidence.Gather(a.game, a.client, a.trail)
	if t.Evidence, t.Tick = e, e.Tick; t.Error.Kind == rpc.KindTimeout && e.Problem != "" {
		t.Error.Message, t.Error.Stack = t.Error.Message+"; "+e.Problem, e.Stack
	}
	if n := len(e.Steps) - 1; n >= 0 && e.Steps[n].Failed {
		e.Steps[n].Tick = e.Tick
	}
	if a.Film && a.filmed.Add(1) <= maxFilms {
		e.Film(ctx, a.game)
	} else if a.Film {
		e.Notes = append(e.Notes, fmt.Sprintf("Only the first %d failures have a filmstrip.", maxFilms))
	}
	if err := e.Save(a.folder); err != nil {
		t.Error.Message += "\n" + err.Error()
	} else {
		t.Folder = a.folder
	}
}
