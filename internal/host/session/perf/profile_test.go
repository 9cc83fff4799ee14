package perf

import (
	"bytes"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/google/pprof/profile"

	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	engine = protocol.EngineModule
	// gameLoop is what lies under each of the game's methods.
	gameLoop = protocol.GameSide + "/loop.(*Loop).Run:1 " + engine + ".RunGameWithOptions:1 main.main:9 runtime.main:1"
)

// profileOf makes a CPU profile from the number of samples in each stack. A stack lists
// FUNCTION:LINE, the innermost first.
func profileOf(t *testing.T, stacks map[string]int64) []byte {
	t.Helper()
	p := &profile.Profile{SampleType: []*profile.ValueType{{Type: "samples"}, {Type: "cpu"}}}
	for stack, count := range stacks {
		// Each stack is one location, as if all of its calls had been inlined.
		location := &profile.Location{ID: uint64(len(p.Location) + 1)}
		for frame := range strings.FieldsSeq(stack) {
			name, digits, _ := strings.Cut(frame, ":")
			line, _ := strconv.ParseInt(digits, 10, 64)
			function := &profile.Function{ID: uint64(len(p.Function) + 1), Name: name, Filename: "a.go"}
			p.Function = append(p.Function, function)
			location.Line = append(location.Line, profile.Line{Function: function, Line: line})
		}
		p.Location = append(p.Location, location)
		sample := &profile.Sample{Location: []*profile.Location{location}, Value: []int64{count, count * 1e7}}
		p.Sample = append(p.Sample, sample)
	}
	var data bytes.Buffer
	if err := p.Write(&data); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func TestTimeIsChargedToTheGamesOwnFunctions(t *testing.T) {
	data := profileOf(t, map[string]int64{
		"math.Sin:1 example.com/physics.Step:1 example.com/game/world.Move:20 main.Update:5 " + gameLoop: 4,
		"main.Update:6 " + gameLoop:                                                         1,
		engine + ".DrawImage:1 main.Draw:30 " + gameLoop:                                    3,
		protocol.GameSide + "/scene.Add:1 " + engine + ".Fill:1 main.Draw:31 " + gameLoop:   2,
		"runtime.cgocall:1 example.com/purego.Call:1 " + engine + "/gl.Flush:1 " + gameLoop: 6,
		"runtime.gcBgMarkWorker:1":                                                          7,
	})
	got, err := ReadProfile(data, "example.com/game", 10)
	if err != nil {
		t.Fatal(err)
	}
	want := &rpc.CPUUse{
		Samples: 23, TotalMS: 23, GameMS: 5, EngineMS: 9, EbipilotMS: 2, OtherMS: 7,
		Functions: []rpc.FunctionCost{
			{Name: "main.Draw", File: "a.go", Line: 30, MS: 5},
			{Name: "example.com/game/world.Move", File: "a.go", Line: 20, MS: 4},
			{Name: "main.Update", File: "a.go", Line: 6, MS: 1},
		},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestTheEngineIsNotTheGameOfItsExamples(t *testing.T) {
	const example = engine + "/examples/2048/2048.(*Board).Draw"
	data := profileOf(t, map[string]int64{engine + ".DrawImage:1 " + example + ":7 " + gameLoop: 1})
	got, err := ReadProfile(data, engine, 1)
	if err != nil || len(got.Functions) != 1 || got.Functions[0].Name != example {
		t.Errorf("got %+v and %v", got, err)
	}
}

func TestADamagedProfileIsRefused(t *testing.T) {
	if _, err := ReadProfile([]byte("\x1f\x8bnonsense"), "game", 1); err == nil {
		t.Error("it was read")
	}
}
