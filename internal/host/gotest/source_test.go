package gotest

import (
	"go/ast"
	"go/format"
	"go/parser"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/ebipilot/ebipilot/script"
)

func sourceOf(t *testing.T, launch string, steps ...string) string {
	t.Helper()
	s, err := script.Parse("", []byte(`{"launch": `+launch+`, "commands": [`+strings.Join(steps, ",")+`]}`))
	if err != nil {
		t.Fatal(err)
	}
	text, err := source(s, script.Launch{}, "game_test", "TestWalk")
	if err != nil {
		t.Fatal(err)
	}
	if formatted, _ := format.Source(text); string(formatted) != string(text) {
		t.Errorf("gofmt would change:\n%s", text)
	}
	return string(text)
}

func TestAWholeFile(t *testing.T) {
	got := sourceOf(t, `{"target": "..", "seed": 7, "dir": ".."}`,
		`{"input": {"key": "D", "duration_ticks": 10}}`,
		`{"wait": {"condition": "score >= 1"}}`,
	)
	const want = `package game_test

import (
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/testkit"
)

// This test was recorded by ebipilot. It is yours to edit.
func TestWalk(t *testing.T) {
	game := testkit.Launch(t, "..",
		testkit.WithSeed(7),
		testkit.WithDir(".."),
	)
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}

	must(game.HoldKey("KeyD", 10))
	must(game.WaitUntil("score >= 1", 10*time.Second))
	must(game.Shutdown())
}
`
	if got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestEachStepIsThePlainestCallThatDoesTheSame(t *testing.T) {
	for _, test := range [][2]string{
		{`"input": {"key": "A", "action": "press"}`, `PressKey("KeyA")`},
		{`"input": {"key": "A", "action": "release"}`, `ReleaseKey("KeyA")`},
		{`"input": {"key": "A", "async": true}`, `Do(rpc.Input{Key: "KeyA", Async: true})`},
		{`"input": {"key": "A", "action": "press", "silent": true}`,
			`Do(rpc.Input{Key: "KeyA", Action: rpc.Press, Silent: true})`},
		{`"mouse": {"x": 0, "y": 5}`, `MoveMouse(0, 5)`},
		{`"mouse": {"x": 1, "y": 5, "sub_x": 0.5}`, `Do(rpc.Mouse{X: new(1), Y: new(5), SubX: 0.5})`},
		{`"mouse": {"x": 0, "y": 5, "button": "left"}`, `Do(rpc.Mouse{X: new(0), Y: new(5), Button: "MouseButtonLeft"})`},
		{`"mouse": {"button": "right", "duration_ticks": 2}`, `HoldMouseButton("MouseButtonRight", 2)`},
		{`"mouse": {"button": "left", "action": "press"}`, `PressMouseButton("MouseButtonLeft")`},
		{`"mouse": {"button": "left", "action": "release"}`, `ReleaseMouseButton("MouseButtonLeft")`},
		{`"mouse": {"text": "Play", "button": "left", "action": "hold"}`, `ClickText("Play")`},
		{`"mouse": {"sprite": "gear"}`, `ClickSprite("gear")`},
		{`"mouse": {"text": "Play", "dx": -3, "duration_ticks": 1}`, `Do(rpc.Mouse{DX: -3, DurationTicks: 1, Text: "Play"})`},
		{`"mouse": {"text": "Play", "action": "position"}`, `Do(rpc.Mouse{Action: rpc.Position, Text: "Play"})`},
		{`"wheel": {"y": -1.5}`, `ScrollWheel(0, -1.5)`},
		{`"touch": {"action": "press", "from": "1,2"}`, `Touch(rpc.Touch{Action: rpc.Press, From: &rpc.Point{X: 1, Y: 2}})`},
		{`"gamepad": {"action": "press", "axis": "0", "value": 1}`,
			`Gamepad(rpc.Gamepad{Action: rpc.Press, Axis: "0", Value: new(float64(1))})`},
		{`"drop": {"path": ["./a", "./b"]}`, `DropFiles("./a", "./b")`},
		{`"window": {"action": "close"}`, `CloseWindow()`},
		{`"desktop": {"focused": false}`, `Do(rpc.Desktop{Focused: new(false)})`},
		{`"delay": {"ticks": 30}`, `Step(30)`},
		{`"clock": {"advance": "90m"}`, `AdvanceClock(90 * time.Minute)`},
		{`"skip_draw": {"set": "off"}`, `SkipDraw(false)`},
		{`"clipboard": {"text": ""}`, `SetClipboard("")`},
		{`"set": {"path": "hp", "value": 3}`, `Set("hp", 3)`},
		{`"set": {"path": "x", "value": 0.25}`, `Set("x", 0.25)`},
		{`"set": {"path": "name", "value": "Al"}`, `Set("name", "Al")`},
		{`"set": {"path": "p", "value": null}`, `Do(rpc.Set{Path: "p", Value: json.RawMessage("null")})`},
		{`"set": {"path": "id", "value": 10000000000000000000}`,
			`Do(rpc.Set{Path: "id", Value: json.RawMessage("10000000000000000000")})`},
		{`"set": {"path": "a", "value": 3, "append": true}`,
			`Do(rpc.Set{Path: "a", Value: json.RawMessage("3"), Append: true})`},
		{`"expect": {"condition": "text(\"Go\")"}`, "Expect(`text(\"Go\")`)"},
		{`"wait": {"condition": "won", "max_ticks": 9}`, `Do(rpc.Wait{Condition: "won", MaxTicks: new(int64(9))})`},
		{`"golden": {"name": "a", "dir": "./testdata"}`, `Golden("a")`},
		{`"golden": {"name": "a", "text": true}`, `GoldenText("a")`},
		{`"golden": {"name": "a", "state": ["hp"]}`, `GoldenState("a", []string{"hp"})`},
		{`"golden": {"name": "a", "dir": "../testdata", "tolerance": 0, "mask": ["1,2,3,4"]}`,
			`Do(rpc.Golden{Name: "a", Dir: "../testdata", Tolerance: new(0), ` +
				`Mask: rpc.Rects{{X: 1, Y: 2, Width: 3, Height: 4}}})`},
	} {
		step, want := test[0], test[1]
		if got := sourceOf(t, `{"target": "."}`, "{"+step+"}"); !strings.Contains(got, "\tmust(game."+want+")\n") {
			t.Errorf("for %s, want %s in:\n%s", step, want, got)
		}
	}
}

func TestEveryLaunchOptionIsKept(t *testing.T) {
	got := sourceOf(t, `{"target": "example.com/game", "module": "..", "no_seed": true, "time": "2026-01-02T03:04:05Z",
		"zone": "UTC", "args": ["-a", "b"], "env": {"B": "2", "A": "1"}, "tags": ["debug"], "engine": "v2.9",
		"sandbox": true, "size": "80x60", "skip_draw": true, "gpu": true, "desktop": {"scale": 2},
		"fonts": [{"image": "sheet", "letters": "AB", "cell": "8x8"}]}`)
	for _, want := range []string{
		`WithoutSeed()`, `WithZone("UTC")`, `WithArgs("-a", "b")`, `WithEnv("A", "1")`, `WithEnv("B", "2")`,
		`WithTags("debug")`, `WithEngine("v2.9")`, `WithSandbox()`, `WithSize(80, 60)`, `WithSkipDraw()`, `WithGPU()`,
		`WithLaunch(script.Launch{Module: "..", Time: "2026-01-02T03:04:05Z", ` +
			`Fonts: []script.Font{{Image: "sheet", Letters: "AB", Cell: "8x8"}}, Desktop: rpc.Desktop{Scale: 2}})`,
	} {
		if !strings.Contains(got, "\ttestkit."+want+",\n") {
			t.Errorf("want %s in:\n%s", want, got)
		}
	}
}

func TestTheConfigFileCannotChangeTheRun(t *testing.T) {
	defaults := script.Launch{Target: "./other", Seed: new(int64(2)), SkipDraw: true, Sandbox: true, Render: "all"}
	defaults.Env = map[string]string{"CHEAT": "1"}
	recorded := script.Launch{Target: ".", Seed: new(int64(1)), Sandbox: true}
	got := (&writer{imports: map[string]bool{}}).launchArguments(recorded, defaults)
	if !strings.HasSuffix(got, `testkit.Without("env", "skip_draw"),`+"\n") {
		t.Errorf("got %s", got)
	}
}

func TestAnyTextIsOneLiteralOfVisibleCharacters(t *testing.T) {
	pieces := []string{`"`, "`", `\`, "\n", "\r", "\t", "\x00", "\x1b", "\xff", "\ufeff", "\u202e", "世", "a", "*/", ")"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		text := ""
		for range random.IntN(5) {
			text += pieces[random.IntN(len(pieces))]
		}
		quoted := quote(text)
		expression, _ := parser.ParseExpr(quoted)
		_, isLiteral := expression.(*ast.BasicLit)
		read, _ := strconv.Unquote(quoted)
		isHidden := strings.ContainsFunc(quoted, func(r rune) bool { return !strconv.IsPrint(r) })
		if !isLiteral || read != text || isHidden || !utf8.ValidString(quoted) {
			t.Fatalf("%q is written as %s", text, quoted)
		}
	}
}
