package process

import (
	"fmt"
	"io"
	"path"
	"regexp"
	"strings"

	"github.com/maruel/panicparse/v2/stack"

	"github.com/ebipilot/ebipilot/internal/protocol"
)

// These begin what the Go runtime prints as a process dies.
const (
	panicPrefix = "panic: "
	fatalPrefix = "fatal error: "
	raceWarning = "WARNING: DATA RACE"
)

// The runtime reports a fatal signal that is no panic, such as one inside C, with the
// signal's name, every goroutine, and then the registers. Windows has exceptions instead.
var (
	signalHeader = regexp.MustCompile(`(?m)^(SIG[A-Z0-9]+: |Exception 0x).*\nPC=0x`)
	registerLine = regexp.MustCompile(`^\w+ +0x[0-9a-f]+$`)
)

// cgoStubs is the file of the functions that cgo generates to call C.
const cgoStubs = "_cgo_gotypes.go"

// goroutineHeader is the line that the parser needs before a goroutine's frames.
const goroutineHeader = "goroutine 1 [running]:\n"

// Frame is a call in a traceback.
type Frame struct {
	// Function has the last element of its package's path, as in "bag.(*Bag).add".
	Function string
	// Place is the file's name and the line, as in "bag.go:12".
	Place string
}

// StartsTraceback reports whether a line of output begins a panic or a fatal error of the runtime.
func StartsTraceback(line string) bool {
	return strings.HasPrefix(line, panicPrefix) || strings.HasPrefix(line, fatalPrefix)
}

// tracebackIn returns a process's output from the start of its traceback on, or "" if it has none.
func tracebackIn(output string) string {
	offset := 0
	for line := range strings.Lines(output) {
		if StartsTraceback(line) {
			return output[offset:]
		}
		offset += len(line)
	}
	return ""
}

// startsSignalReport reports whether lines begin with the runtime's report of a fatal signal.
func startsSignalReport(lines []string) bool {
	return len(lines) > 1 && strings.HasPrefix(lines[1], "PC=") && signalHeader.MatchString(lines[0]+"\n"+lines[1])
}

// signalReport returns the fatal signal in a process's output with the stack that it
// arrived on, or "" if there is none.
func signalReport(output string) string {
	match := signalHeader.FindStringIndex(output)
	if match == nil {
		return ""
	}
	header, goroutines, _ := strings.Cut(output[match[0]:], "\n\n")
	faulting, _, _ := strings.Cut(goroutines, "\n\n")
	return header + "\n\n" + faulting
}

// raceReport returns what follows the race detector's warning in a process's output, or "".
func raceReport(output string) string {
	_, report, _ := strings.Cut("\n"+output, "\n"+raceWarning+"\n")
	return report
}

// GameFrames returns the game's own calls in the Stack of an rpc.Cause, the innermost
// first. They are those of the first goroutine that has any.
func GameFrames(traceback string) []Frame {
	if !strings.Contains("\n"+traceback, "\ngoroutine ") {
		// The agent prints frames alone, after the panic's value if there is one.
		frames := traceback[strings.LastIndex(traceback, "\n\n")+1:]
		traceback = goroutineHeader + strings.TrimPrefix(frames, "\n")
	}
	return parseGameFrames(traceback)
}

func parseGameFrames(traceback string) []Frame {
	// The error is for a traceback that is cut short, of which the start is still returned.
	snapshot, _, _ := stack.ScanSnapshot(strings.NewReader(traceback), io.Discard, &stack.Opts{})
	if snapshot == nil {
		return nil
	}
	for _, goroutine := range snapshot.Goroutines {
		var frames []Frame
		for _, call := range goroutine.Stack.Calls {
			file := path.Base(call.RemoteSrcPath)
			if call.Line > 0 && file != cgoStubs && protocol.IsGameCode(call.Func.Complete) {
				place := fmt.Sprintf("%s:%d", file, call.Line)
				frames = append(frames, Frame{Function: path.Base(call.Func.Complete), Place: place})
			}
		}
		if frames != nil {
			return frames
		}
	}
	return nil
}

// placeOf returns the innermost line of the game's own code in a traceback, or "".
func placeOf(traceback string) string { return innermostPlace(GameFrames(traceback)) }

func innermostPlace(frames []Frame) string {
	if len(frames) == 0 {
		return ""
	}
	return frames[0].Place
}

// racingPlace returns one of the game's two lines in a data race, the same whichever came first.
//
// Each access is parsed as a goroutine of its own, since the parser's reader of race
// reports does not know an access "by main goroutine".
func racingPlace(report string) string {
	const accesses = 2
	sections := strings.Split(report, "\n\n")
	place := ""
	for _, access := range sections[:min(len(sections), accesses)] {
		_, frames, _ := strings.Cut(access, "\n")
		// The header is indented as the report's frames are.
		place = max(place, innermostPlace(parseGameFrames("  "+goroutineHeader+frames)))
	}
	return place
}
