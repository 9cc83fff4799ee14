// Package perf makes sense of a game's measurements on the host: it names the costliest functions in
// a CPU profile, and says what would make a slow run faster.
package perf

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/google/pprof/profile"

	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/rpc"
)

// functionsShown is how many of the costliest functions a result lists.
const functionsShown = 10

// A Go CPU profile's samples have these values.
const (
	valueCount = iota
	valueNanoseconds
	valuesInSample
)

// call is one frame of a sample's stack.
type call struct {
	function, file string
	line           int64
}

// ReadProfile sums up a CPU profile of some ticks. module is the path of the game's module.
func ReadProfile(data []byte, module string, ticks int64) (*rpc.CPUUse, error) {
	parsed, err := profile.ParseData(data)
	if err != nil {
		return nil, rpc.Errorf(rpc.KindMismatch, "the game's CPU profile makes no sense: %v", err)
	}
	if len(parsed.SampleType) != valuesInSample {
		return nil, rpc.Errorf(rpc.KindMismatch, "the game's profile is not one of the CPU")
	}
	use := &rpc.CPUUse{}
	byLine := map[call]float64{}
	for _, sample := range parsed.Sample {
		ms := float64(sample.Value[valueNanoseconds]) / float64(time.Millisecond) / float64(ticks)
		use.Samples += sample.Value[valueCount]
		use.TotalMS += ms
		stack := insideLoop(stackOf(sample))
		*ownerOf(use, stack, module) += ms
		if charged, ok := chargedCall(stack, module); ok {
			byLine[charged] += ms
		}
	}
	use.Functions = costliest(byLine)
	return use, nil
}

// stackOf returns a sample's calls, the innermost first, with those that were inlined.
func stackOf(sample *profile.Sample) []call {
	var stack []call
	for _, location := range sample.Location {
		for _, line := range location.Line {
			stack = append(stack, call{function: line.Function.Name, file: line.Function.Filename, line: line.Line})
		}
	}
	return stack
}

// insideLoop drops the game's calls that lead to RunGame. They are under all that the engine does on
// the main goroutine, and are not its cause.
func insideLoop(stack []call) []call {
	for i, c := range stack {
		if c.function == protocol.EngineModule+".RunGameWithOptions" {
			return stack[:i+1]
		}
	}
	return stack
}

// isOwn reports whether a call is of the game's own module.
func isOwn(c call, module string) bool {
	inModule := protocol.Within(c.function, "main") || module != "" && protocol.Within(c.function, module)
	// The engine's examples are in the engine's module.
	return inModule && protocol.IsGameCode(c.function)
}

// ownerOf returns the field of use for whose code a stack is in. Any library counts as its caller.
func ownerOf(use *rpc.CPUUse, stack []call, module string) *float64 {
	for _, c := range stack {
		switch {
		case isOwn(c, module):
			return &use.GameMS
		case protocol.Within(c.function, protocol.Module):
			return &use.EbipilotMS
		case protocol.Within(c.function, protocol.EngineModule):
			return &use.EngineMS
		}
	}
	return &use.OtherMS
}

// chargedCall returns the innermost call of the game's own module, if a stack has one.
func chargedCall(stack []call, module string) (call, bool) {
	i := slices.IndexFunc(stack, func(c call) bool { return isOwn(c, module) })
	if i < 0 {
		return call{}, false
	}
	return stack[i], true
}

// costliest adds up the lines of each function, and names the function by its costliest line.
func costliest(byLine map[call]float64) []rpc.FunctionCost {
	lines := slices.SortedFunc(maps.Keys(byLine), func(a, b call) int {
		return cmp.Or(cmp.Compare(byLine[b], byLine[a]), cmp.Compare(a.function, b.function), cmp.Compare(a.line, b.line))
	})
	functions := []rpc.FunctionCost{}
	index := map[string]int{}
	for _, c := range lines {
		if _, listed := index[c.function]; !listed {
			index[c.function] = len(functions)
			functions = append(functions, rpc.FunctionCost{Name: c.function, File: c.file, Line: c.line})
		}
		functions[index[c.function]].MS += byLine[c]
	}
	slices.SortStableFunc(functions, func(a, b rpc.FunctionCost) int { return cmp.Compare(b.MS, a.MS) })
	return functions[:min(len(functions), functionsShown)]
}
