package suite

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/evidence"
	"github.com/ebipilot/ebipilot/internal/host/progress"
	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/envelope"
	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// maxFilms is how many failures get a filmstrip. When everything fails, one cause is likely.
const maxFilms = 25

// attempt is a test while it runs.
type attempt struct {
	runner *runner
	test   *report.Test
	// folder is for what a failure leaves.
	folder string
	// game is nil until it has started.
	game  *session.Session
	trail evidence.Trail
	// goldenClash is set once a step has rewritten a golden that another step needs as it was.
	goldenClash error
	// goldensPassed counts the golden steps that have passed.
	goldensPassed int64
}

// play runs a test and fills it in. onFailure is called as soon as it has failed.
func (r *runner) play(ctx context.Context, test *report.Test, onFailure func()) {
	name := strings.Replace(test.Name, disk.ScriptSuffix, "", 1)
	a := &attempt{runner: r, test: test, folder: r.folders.For(r.Results, name)}
	defer a.close()
	limited, cancel := realtime.WithLimit(ctx, r.Game.Timeout)
	defer cancel()

	started := time.Now()
	err := a.run(limited)
	test.Seconds = time.Since(started).Seconds()
	if err == nil {
		test.Status = report.Passed
		return
	}
	if ctx.Err() != nil {
		// The user has interrupted the run, so the test stays skipped.
		return
	}
	onFailure()
	failure := *rpc.AsError(err, rpc.KindRefused)
	if failure.Kind == rpc.KindInterrupted {
		failure.Kind = rpc.KindTimeout
	}
	test.Status = report.Failed
	test.Error = &failure
	test.Reproduce = reproduceCommand(*test, r.Game)
	if a.game != nil {
		a.explain(ctx)
	}
	if len(test.PendingFiles()) > 0 && !r.FailFast {
		a.checkLaterGoldens(ctx)
	}
}

func (a *attempt) close() {
	if a.game != nil {
		a.game.Close()
	}
}

func (a *attempt) run(ctx context.Context) error {
	subject := a.runner.subjects[a.test.File]
	if err := a.launch(ctx, subject.game); err != nil {
		a.tellUsed(ctx)
		return err
	}
	started := time.Now()
	outcome, err := a.game.Play(ctx, a.steps(), a.stepPassed)
	a.tellUsed(ctx)
	// A test that has run out of time needs advice most.
	a.runner.keepAdvice(time.Since(started), a.game.Advice(context.WithoutCancel(ctx)))
	a.test.Tick = max(outcome.Tick, 1)
	if outcome.Failed != nil {
		a.test.Line = outcome.Failed.Line
		a.note(*outcome.Failed, true)
	}
	if err != nil {
		return err
	}
	if a.goldenClash != nil {
		return a.goldenClash
	}
	return a.finish(ctx)
}

// tellUsed also works for a test that has run out of time.
func (a *attempt) tellUsed(ctx context.Context) {
	if a.runner.Used == nil {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), session.BriefDeadline)
	defer cancel()
	var status *rpc.StatusResult
	if a.game != nil {
		if answer, err := session.Call(ctx, a.game, rpc.Status{}); err == nil {
			status = &answer
		}
	}
	a.runner.mu.Lock()
	defer a.runner.mu.Unlock()
	a.runner.Used(a.test.File, status)
}

// steps returns the test's script, with this run's options.
func (a *attempt) steps() *script.Script {
	steps := *a.runner.subjects[a.test.File].script
	steps.Update = a.runner.Update
	steps.Results = a.folder
	return &steps
}

// keepAdvice keeps the advice on a test that took some time, unless there is advice on a slower one.
func (r *runner) keepAdvice(took time.Duration, advice []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(advice) > 0 && took > r.adviceAfter {
		r.advice = advice
		r.adviceAfter = took
	}
}

func (a *attempt) launch(ctx context.Context, built session.Built) error {
	built.PrivateHome = true
	// The test's own time limit, which is in ctx, is to end first.
	built.Timeout = 2 * a.runner.Game.Timeout
	if a.test.Seed != nil {
		built.Seed = a.test.Seed
		built.NoSeed = false
	}
	var err error
	if a.game, err = built.LaunchToPlay(ctx); err != nil {
		return err
	}
	a.test.Seed = a.game.Seed()
	return nil
}

func (a *attempt) stepPassed(step script.Step) {
	a.note(step, false)
	if step.Verb != "golden" || a.goldenClash != nil {
		return
	}
	a.goldensPassed++
	a.noteMatch(step)
	a.goldenClash = a.claimGolden(step)
	if a.goldenClash != nil {
		a.test.Line = step.Line
	}
}

func (a *attempt) note(step script.Step, failed bool) {
	a.trail.Add(evidence.Step{
		Place:  fmt.Sprint("line ", step.Line),
		Call:   step.Params,
		Tick:   step.Tick,
		Said:   strings.TrimPrefix(step.Text, "OK: "),
		Failed: failed,
	})
}

// claimGolden fails a step that has rewritten a golden which another step had agreed
// with. The two can never both pass.
func (a *attempt) claimGolden(step script.Step) error {
	var golden rpc.GoldenResult
	if err := json.Unmarshal(step.Result, &golden); err != nil {
		return err
	}
	here := fmt.Sprintf("%s:%d", a.test.File, step.Line)
	a.runner.mu.Lock()
	defer a.runner.mu.Unlock()
	other, shared := a.runner.goldens[golden.Path]
	a.runner.goldens[golden.Path] = here
	if !golden.Updated {
		return nil
	}
	a.test.Updated = append(a.test.Updated, golden.Path)
	if shared {
		contents := "lines"
		if filepath.Ext(golden.Path) == disk.PictureGolden.Suffix() {
			contents = "pictures"
		}
		return rpc.Errorf(rpc.KindExpectation, "%s and %s have different %s for the golden %s; give each its own name",
			other, here, contents, filepath.Base(golden.Path))
	}
	return nil
}

// finish ends a game whose steps have all passed, and fails if it has crashed.
func (a *attempt) finish(ctx context.Context) error {
	if status, _ := session.Call(ctx, a.game, rpc.Status{}); status.Phase == rpc.Crashed {
		return envelope.FailureIn(status)
	}
	a.game.Stop()
	ended, asked := a.game.Ended()
	if ended == nil || ended.Kind != rpc.KindCrashed {
		return nil
	}
	// The exit status alone says little, as many games end with log.Fatal(RunGame(g)).
	isBug := slices.Contains([]rpc.CauseKind{rpc.CausePanic, rpc.CauseRace, rpc.CauseException}, ended.Cause.Kind)
	if asked && !isBug {
		return nil
	}
	ended.Message = "after the last step, " + ended.Message
	return ended
}

// explain adds to a failure what the game can tell of it.
func (a *attempt) explain(ctx context.Context) {
	test := a.test
	ctx, end := progress.Begin(ctx, progress.Text("saving the evidence of "+test.Name))
	defer end()
	a.trail.Failure = test.Error
	gathered := evidence.Gather(a.game, a.trail)
	test.Evidence = gathered
	test.Tick = gathered.Tick
	if test.Error.Kind == rpc.KindTimeout && gathered.Problem != "" {
		test.Error.Message += "; " + gathered.Problem
		test.Error.Stack = gathered.Stack
	}
	if last := len(gathered.Steps) - 1; last >= 0 && gathered.Steps[last].Failed {
		gathered.Steps[last].Tick = gathered.Tick
	}
	if a.runner.Report != "" {
		a.film(ctx, gathered)
	}
	if err := gathered.Save(a.folder); err != nil {
		test.Error.Message += "\n" + err.Error()
		return
	}
	test.Folder = a.folder
}

func (a *attempt) film(ctx context.Context, gathered *evidence.Evidence) {
	if a.runner.films.Add(1) > maxFilms {
		gathered.Notes = append(gathered.Notes, fmt.Sprintf("Only the first %d failures have a filmstrip.", maxFilms))
		return
	}
	gathered.Film(ctx, a.game)
	gathered.Explain(ctx, a.game)
}
