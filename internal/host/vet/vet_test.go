package vet_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/host/vet"
	"github.com/ebipilot/ebipilot/rpc"
)

func inTestdata() session.Options {
	var game session.Options
	game.Module = "testdata"
	return game
}

func TestChecks(t *testing.T) {
	t.Parallel()
	analysistest.Run(t, analysistest.TestData(), vet.Analyzer,
		"./images", "./state", "./input", "./readback", "./nodecoder", "./formats", "./seeds", "./oneshot")
}

func TestCallsAreFollowedThroughPackagesAndInterfaces(t *testing.T) {
	t.Parallel()
	report, err := vet.Run(t.Context(), inTestdata(), "./scenes/...", "./tool")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, f := range report.Findings {
		got = append(got, fmt.Sprintf("%s:%d:%d %s %v", filepath.ToSlash(f.File), f.Line, f.Column, f.Check, f.Calls))
	}
	want := []string{
		"scenes/assets/assets.go:10:34 draw-state [game.Draw playing.Draw Clock.Advance]",
		"scenes/level/level.go:36:19 new-image [game.Draw playing.Draw Load]",
	}
	if !slices.Equal(got, want) || !slices.Equal(report.Games, []string{"example.com/game/scenes"}) {
		t.Errorf("in %v it found\n%s", report.Games, strings.Join(got, "\n"))
	}
}

func TestWhatCannotBeCheckedIsAnError(t *testing.T) {
	t.Parallel()
	tests := []struct {
		pattern string
		kind    rpc.Kind
		message string
	}{
		{"./broken", rpc.KindBuild, "main.go:4:15: undefined: missing"},
		{"./nowhere", rpc.KindBuild, "nowhere"},
		{"./tool", rpc.KindUsage, "there is no game in ./tool"},
	}
	for _, test := range tests {
		_, err := vet.Run(t.Context(), inTestdata(), test.pattern)
		if err == nil || rpc.AsError(err, "").Kind != test.kind || !strings.Contains(err.Error(), test.message) {
			t.Errorf("%s: got %v, want %s with %q", test.pattern, err, test.kind, test.message)
		}
	}
}

func TestASeedFromCryptoIsNoMistakeOnceThatIsSeeded(t *testing.T) {
	t.Parallel()
	game := inTestdata()
	game.Target = "seeds/main.go"
	game.SeedCrypto = true
	report, err := vet.Run(t.Context(), game)
	if err != nil || report.String() != "OK: no mistakes found in 1 game" {
		t.Errorf("got %v, %v", report, err)
	}
}
