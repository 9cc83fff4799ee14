package watchdog

import (
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol"
)

// loopTypes are the types whose methods make up the game loop, as a traceback names them.
// All that lies below one of their frames is the same in every game.
var loopTypes = []string{
	protocol.EngineModule + ".(*gameForUI)",
	protocol.EngineModule + ".(*pilotGame)",
	protocol.Module + "/rpc/agent.(*Agent)",
}

// frame is one call in a traceback.
type frame struct {
	// call is the line that has the function and its arguments.
	call string
	// source is the line below that, which has the file. It is empty for a line that is
	// no call, such as "...20 frames elided...".
	source string
}

func (f frame) isPanic() bool { return strings.HasPrefix(f.call, "panic(") }

func (f frame) isLoop() bool {
	return slices.ContainsFunc(loopTypes, func(name string) bool { return strings.HasPrefix(f.call, name) })
}

func (f frame) isAgent() bool {
	return slices.ContainsFunc(protocol.AgentPackages, func(pkg string) bool { return protocol.Within(f.call, pkg) })
}

func (f frame) isGame() bool {
	function := f.function()
	return function != "" && protocol.IsGameCode(function)
}

// function returns the name of the function that was called, or "" for a line that is no call.
func (f frame) function() string {
	arguments := strings.LastIndex(f.call, "(")
	if arguments < 0 || f.source == "" || strings.HasPrefix(f.call, "created by ") {
		return ""
	}
	return f.call[:arguments]
}

// parseFrames reads one goroutine's frames, the innermost first.
func parseFrames(stack string) []frame {
	var frames []frame
	for _, line := range strings.Split(strings.TrimRight(stack, "\n"), "\n") {
		if strings.HasPrefix(line, "\t") && len(frames) > 0 {
			frames[len(frames)-1].source = line
		} else {
			frames = append(frames, frame{call: line})
		}
	}
	return frames
}

func formatFrames(frames []frame) string {
	var lines []string
	for _, f := range frames {
		lines = append(lines, f.call)
		if f.source != "" {
			lines = append(lines, f.source)
		}
	}
	return strings.Join(lines, "\n")
}

// GameFrames cuts one goroutine's traceback down to the game's part: what lies between
// the recovery of a panic above and the engine's loop or the agent below. The innermost
// frame always stays.
func GameFrames(traceback string) string {
	_, stack, _ := strings.Cut(traceback, "\n")
	frames := parseFrames(stack)
	frames = frames[lastIndex(frames, frame.isPanic)+1:]
	frames = cutAfter(frames, 0, frame.isLoop)
	// The agent's frames above one of the game's are calls that the game made, so they stay.
	outermostOfGame := max(lastIndex(frames, frame.isGame), 0)
	frames = cutAfter(frames, outermostOfGame, frame.isAgent)
	return formatFrames(frames)
}

// lastIndex returns the index of the outermost frame that matches, or -1.
func lastIndex(frames []frame, matches func(frame) bool) int {
	for i := len(frames) - 1; i >= 0; i-- {
		if matches(frames[i]) {
			return i
		}
	}
	return -1
}

// cutAfter drops the first frame after frames[keep] that matches, and all that follow it.
func cutAfter(frames []frame, keep int, matches func(frame) bool) []frame {
	for i := keep + 1; i < len(frames); i++ {
		if matches(frames[i]) {
			return frames[:i]
		}
	}
	return frames
}

// placeOf returns the innermost line of the game's own code in a stack, such as
// "field.go:140", or "" if it has none.
func placeOf(stack string) string {
	for _, f := range parseFrames(stack) {
		if f.isGame() {
			fileAndLine, _, _ := strings.Cut(strings.TrimSpace(f.source), " +0x")
			return path.Base(fileAndLine)
		}
	}
	return ""
}

// currentGoroutine returns how the caller's traceback starts, such as "goroutine 7 ".
func currentGoroutine() string {
	buffer := make([]byte, 64)
	n := runtime.Stack(buffer, false)
	fields := strings.Fields(string(buffer[:n]))
	return fields[0] + " " + fields[1] + " "
}

// tracebackOf returns the traceback that starts with header, or "" if there is none.
// The runtime gives only all goroutines at once, so the buffer grows until that one fits.
func tracebackOf(header string) string {
	const firstSize, maxSize = 1 << 18, 1 << 26
	if header == "" {
		return ""
	}
	for size := firstSize; size <= maxSize; size *= 4 {
		buffer := make([]byte, size)
		n := runtime.Stack(buffer, true)
		tracebacks := strings.Split(string(buffer[:n]), "\n\n")
		truncated := n == size
		if truncated {
			tracebacks = tracebacks[:len(tracebacks)-1]
		}
		for _, traceback := range tracebacks {
			if strings.HasPrefix(traceback, header) {
				return traceback
			}
		}
		if !truncated {
			break
		}
	}
	return ""
}
