package e2e

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/ebipilot/ebipilot/internal/host/vet"
	"github.com/ebipilot/ebipilot/testkit"
)

// vetSamples is a module of small games on a stub of the engine.
const vetSamples = "../host/vet/testdata"

func TestVetInEveryFrontEnd(t *testing.T) {
	t.Parallel()
	samples := copyDir(t, vetSamples)
	// This is in a package that the game imports only through another.
	finding := filepath.FromSlash("scenes/assets/assets.go") + ":10:34: Draw advances Clock.now (draw-state)"

	sh := newShell(t)
	sh.dir = samples
	sh.start("vet", "./scenes").wantExit(1, finding, "Fix:  Change it in Update.", "vet found 2 mistakes")
	sh.start("vet", "./broken").wantExit(2, "do not compile", "undefined: missing")
	var report vet.Report
	noError(t, json.Unmarshal([]byte(sh.start("vet", "./scenes", "--json").wantExit(1)), &report))
	if len(report.Findings) != 2 || report.Findings[1].Check != vet.CheckNewImage {
		t.Errorf("the report is %+v", report)
	}

	tool := "-vettool=" + must(exec.LookPath("ebipilot"))(t)
	wantContains(t, "go vet's output", runFailing(t, samples, sh.env, "go", "vet", tool, "./scenes/..."), finding)
	run(t, samples, sh.env, "go", "vet", tool, "./tool")

	c := newMCPClient(t)
	c.callFailing("test", fmt.Sprintf(`{"vet": true, "paths": [%q]}`, filepath.Join(samples, "scenes")), finding)
	c.callFailing("test", `{"vet": true, "update": true}`, "does not go with update")
}

func TestVetKnowsTheRealEngine(t *testing.T) {
	t.Parallel()
	err := testkit.Vet(t, gameSource(t, newestEngine(t), "trails"))
	if err == nil {
		t.Fatal("it found nothing")
	}
	wantContains(t, "the error", err.Error(), "vet found 1 mistake;", "ebiten.NewImage makes an image in every frame")
}
