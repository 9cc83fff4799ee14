package e2e

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/testkit"
)

// observations has what the game parity wrote, by name.
type observations map[string]string

func TestHeadlessDiffersFromTheStockEngineOnlyAsDocumented(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		stock := buildStockParity(t, engine)
		t.Run("everything", func(t *testing.T) {
			wantOnlyDifferences(t, differencesOn(engine), observeStock(t, stock), observeHeadless(t, engine))
		})
		t.Run("maximized", func(t *testing.T) {
			const plan = "-plan=maximized"
			wantOnlyDifferences(t, nil, observeStock(t, stock, plan), observeHeadless(t, engine, plan))
		})
	})
}

func TestBrokenSoundEndsTheGameBeforeItsNextUpdate(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		const endedByTheSource = "false true"
		if got := observeHeadless(t, engine, "-plan=broken")["end"]; got != endedByTheSource {
			t.Errorf("the game's end is %q, want %q", got, endedByTheSource)
		}
	})
}

func TestMaximizedWindowYieldsToTheSizesThatAreAskedFor(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		launch := func(options ...testkit.Option) *testkit.Game {
			args := testkit.WithArgs("-plan=maximized", "-report", os.DevNull)
			options = append(options, args, testkit.WithTags(parityTags(engine)...))
			return launchTarget(t, gameSource(t, engine, "parity"), options...)
		}
		noError(t, launch(testkit.WithSize(800, 600)).Expect("outsideWidth == 800"))

		g := launch()
		noError(t, g.Expect("outsideWidth == 1920"))
		call(t, g.Client(), rpc.Desktop{Monitor: "1280x720"})
		noError(t, g.Step(2))
		noError(t, g.Expect("outsideWidth == 1280"))
		call(t, g.Client(), rpc.Resize{Width: 800, Height: 600})
		noError(t, g.Expect("outsideWidth == 800"))
	})
}

// parityTags returns the build tags that give the game all the functions of an engine version.
func parityTags(engine string) []string {
	switch {
	case strings.HasPrefix(engine, "v2.8."):
		return nil
	case strings.HasPrefix(engine, "v2.9."):
		return []string{"since29"}
	default:
		return []string{"since29", "since210"}
	}
}

func buildStockParity(t *testing.T, engine string) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), "parity")
	tags := strings.Join(parityTags(engine), ",")
	run(t, gameSource(t, engine, "parity"), nil, "go", "build", "-tags="+tags, "-o", program)
	return program
}

func observeStock(t *testing.T, program string, args ...string) observations {
	t.Helper()
	report := filepath.Join(t.TempDir(), "report")
	env := slices.Concat(startManagedDesktop(t), startSoundCard(t))
	// With SIGQUIT, a game that hangs says where.
	command := []string{"timeout", "--signal=QUIT", "600", program, "-managed", "-report", report}
	run(t, "", env, slices.Concat(command, args)...)
	return readObservations(t, report)
}

func observeHeadless(t *testing.T, engine string, args ...string) observations {
	t.Helper()
	return observeHeadlessIn(t, newShell(t), engine, args...)
}

func observeHeadlessIn(t *testing.T, sh *shell, engine string, args ...string) observations {
	t.Helper()
	// The game's script needs far fewer ticks than this.
	const maxTicks = "20000"
	report := sh.path("report")
	launch := []string{"--headless"}
	for _, tag := range parityTags(engine) {
		launch = append(launch, "--tags", tag)
	}
	launch = append(launch, gameSource(t, engine, "parity"), "--", "-report", report)
	game := sh.launch(slices.Concat(launch, args)...)
	sh.start("step", "--ticks", maxTicks, "--deadline", testTimeout.String()).wantExit(3)
	eventually(t, "the game has ended", func() bool { return processEnded(game.PID) })
	return readObservations(t, report)
}

func readObservations(t *testing.T, path string) observations {
	t.Helper()
	text := readFile(t, path)
	observed := observations{}
	for line := range strings.Lines(text) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), "\t")
		if _, repeated := observed[name]; repeated {
			t.Fatalf("the game made two observations called %q", name)
		}
		observed[name] = value
	}
	if _, ended := observed["end"]; !ended {
		t.Fatalf("the game did not get to its end:\n%s", text)
	}
	return observed
}

// wantOnlyDifferences checks that two runs differ in the given ways, and in no other.
func wantOnlyDifferences(t *testing.T, expected []difference, stock, headless observations) {
	t.Helper()
	unexplained := maps.Clone(stock)
	maps.Copy(unexplained, headless)
	for _, d := range expected {
		for _, name := range d.observations {
			delete(unexplained, name)
			if stock[name] != d.stock || headless[name] != d.headless {
				t.Errorf("%s: got %q on the stock engine and %q headless; %q stands for %q and %q",
					name, stock[name], headless[name], d.quote, d.stock, d.headless)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(unexplained)) {
		if stock[name] != headless[name] {
			t.Errorf("%s: got %q on the stock engine and %q headless, which is not documented",
				name, stock[name], headless[name])
		}
	}
}
