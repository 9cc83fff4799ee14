package process

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
)

// frames has calls of the standard library, the engine and a game whose module path has no dot.
const frames = `slices.Insert[...](...)
	/go/src/slices/slices.go:9
github.com/hajimehoshi/ebiten/v2.(*Image).Fill(0x1)
	/engine/image.go:5 +0x1
mygame/bag.(*Bag[...]).add(0xc0, {0x1, 0x2?})
	/my games/bag/bag.go:12 +0x2f
main.(*game).Update(...)
	/my games/main.go:7`

const panicked = "panic: no item\n\ngoroutine 9 [running]:\n" + frames + "\ncreated by main.go\n\t/src/main.go:3"

const raced = `Write at 0xc0 by goroutine 7:
  runtime.mapassign()
      /go/src/runtime/map.go:5 +0x1
  main.load()
      /src/main.go:10 +0x2

Previous read at 0xc0 by main goroutine:
  main.(*game).Update()
      /src/main.go:20 +0x2

Goroutine 7 (running) created at:
  main.main()
      /src/main.go:99 +0x2`

const faulted = `SIGSEGV: segmentation violation
PC=0x48b483 m=0 sigcode=1 addr=0x0
signal arrived during cgo execution

goroutine 1 gp=0x2e80691621e0 m=0 mp=0x55b680 [syscall]:
runtime.cgocall(0x48b480, 0x2e80691adf20)
	/go/src/runtime/cgocall.go:167 +0x4b fp=0x2e80691adef8 sp=0x2e80691adec0 pc=0x47790b
main._Cfunc_mix(0x0)
	_cgo_gotypes.go:58 +0x3a fp=0x2e80691adf20 sp=0x2e80691adef8 pc=0x48b35a
main.play()
	/src/main.go:10 +0x45 fp=0x2e80691adf38 sp=0x2e80691adf20 pc=0x48b3e5`

const idleGoroutine = `

goroutine 18 gp=0x2e8069200000 m=nil [sleep]:
main.wait()
	/src/main.go:30 +0xce fp=0x2e80691967a8 sp=0x2e8069196788 pc=0x4792ae`

const registers = "\n\nrax    0x0\nrip    0x48b483\ngs     0x0"

func exitErrorAfter(t *testing.T, output string, end rundir.End) *rpc.Error {
	t.Helper()
	log := filepath.Join(t.TempDir(), "log")
	if err := os.WriteFile(log, []byte(output+"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	end.Status = "exit status 9"
	end.Tick = 5
	return ExitError(rundir.Record{PID: 4, Log: log, End: &end})
}

func TestAnExitCarriesItsCauseAsData(t *testing.T) {
	failed := rundir.End{Failed: true}
	badSave := &rpc.Cause{Kind: rpc.CauseError, Message: "bad save"}
	segfault := rpc.Cause{
		Kind:    rpc.CausePanic,
		Message: "SIGSEGV: segmentation violation",
		Stack:   faulted,
		Place:   "main.go:10",
	}
	for name, test := range map[string]struct {
		output  string
		end     rundir.End
		want    rpc.Cause
		message string
	}{
		"a goroutine's panic": {
			output:  "hello\n" + panicked,
			end:     failed,
			want:    rpc.Cause{Kind: rpc.CausePanic, Message: "no item", Stack: panicked, Place: "bag.go:12"},
			message: "the game died at tick 5",
		},
		"a data race": {
			output:  "==================\nWARNING: DATA RACE\n" + raced,
			end:     failed,
			want:    rpc.Cause{Kind: rpc.CauseRace, Message: "data race", Stack: raced, Place: "main.go:20"},
			message: "the race detector found a data race at tick 5",
		},
		"a signal inside C": {
			output:  "hello\n" + faulted + strings.Repeat(idleGoroutine, 20) + registers,
			end:     failed,
			want:    segfault,
			message: "the game died at tick 5 with SIGSEGV: segmentation violation",
		},
		"a signal among many goroutines": {
			output:  faulted + strings.Repeat(idleGoroutine, 5000) + registers,
			end:     failed,
			want:    segfault,
			message: "the game died at tick 5 with SIGSEGV: segmentation violation",
		},
		"a game that only prints like a signal": {
			output:  "SIGTERM: saving\nthe save failed",
			end:     failed,
			want:    rpc.Cause{Kind: rpc.CauseExit, Message: "the save failed"},
			message: "the game died at tick 5",
		},
		"log.Fatal": {
			output:  "hello\n2025/07/24 05:38:49 level 2 is missing",
			end:     failed,
			want:    rpc.Cause{Kind: rpc.CauseExit, Message: "level 2 is missing"},
			message: "the game died at tick 5",
		},
		"an error from RunGame": {
			output:  "hello",
			end:     rundir.End{Failed: true, Message: "any wording", RunGame: badSave},
			want:    *badSave,
			message: "any wording",
		},
		"a game that only prints like a panic": {
			output:  "panic: at the disco",
			want:    rpc.Cause{Kind: rpc.CauseExit, Message: "panic: at the disco"},
			message: "the game exited at tick 5",
		},
	} {
		t.Run(name, func(t *testing.T) {
			got := exitErrorAfter(t, test.output, test.end)
			test.want.Status = "exit status 9"
			test.want.Tick = 5
			if *got.Cause != test.want {
				t.Errorf("got  %+v\nwant %+v", *got.Cause, test.want)
			}
			if want := test.message + " (pid 4, exit status 9)"; got.Message != want {
				t.Errorf("got %q, want %q", got.Message, want)
			}
		})
	}
}

func TestGameFramesLeaveOutOtherCode(t *testing.T) {
	want := []Frame{
		{Function: "bag.(*Bag[...]).add", Place: "bag.go:12"},
		{Function: "main.(*game).Update", Place: "main.go:7"},
	}
	for name, traceback := range map[string]string{
		"the runtime's":       panicked,
		"the agent's":         frames,
		"the agent's, logged": "panic: no item\n\n" + frames,
		"cut short":           "goroutine 9 [running]:\n" + frames + "\nmain.main()",
	} {
		if got := GameFrames(traceback); !slices.Equal(got, want) {
			t.Errorf("%s: got %v", name, got)
		}
	}
	if got := GameFrames(""); got != nil {
		t.Errorf("no traceback has the frames %v", got)
	}
}

func TestTailKeepsTheStartOfALongTraceback(t *testing.T) {
	output := strings.Repeat("noise\n", 100) + panicked + strings.Repeat("\nmore", 100)
	got := exitErrorAfter(t, output, rundir.End{Failed: true}).Output
	if want := strings.Repeat("noise\n", leadLines) + panicked; !strings.HasPrefix(got, want) {
		t.Errorf("got:\n%s", got)
	}
	if lines := strings.Count(got, "\n") + 1; lines != tailLines {
		t.Errorf("got %d lines, want %d", lines, tailLines)
	}
}

func TestRelease030StillGivesACause(t *testing.T) {
	for message, want := range map[string]rpc.Cause{
		"the game exited at tick 5":              {Kind: rpc.CauseQuit},
		"RunGame failed at tick 5: save: broken": {Kind: rpc.CauseError, Message: "save: broken"},
	} {
		if got := causeFromRelease030(message); *got != want {
			t.Errorf("%s: got %+v", message, *got)
		}
	}
}
