package explore

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/evidence"
	"github.com/ebipilot/ebipilot/internal/host/locate"
	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

var (
	panicMessage = regexp.MustCompile(`(?s)the game panicked in .*? at tick \d+: (.*)`)
	runGameError = regexp.MustCompile(`(?s)RunGame failed at tick \d+: (.*) \(pid`)
	exitStatus   = regexp.MustCompile(`\(pid \d+, (.*)\)`)
	logPrefix    = regexp.MustCompile(`^[\d/:. ]+`)
)

// frames returns the game's own calls in a traceback, the outermost first, and the line of the innermost.
func frames(traceback string) (calls []string, where string) {
	lines := strings.Split(traceback, "\n")
	for i := 0; i+1 < len(lines); i++ {
		if lines[i] == "" && calls != nil || strings.HasPrefix(lines[i], "created by ") {
			break // The rest is of other goroutines.
		}
		end := strings.LastIndex(lines[i], "(")
		if end < 1 || !strings.HasPrefix(lines[i+1], "\t") {
			continue
		}
		function := lines[i][:end]
		place, _, _ := strings.Cut(strings.TrimSpace(lines[i+1]), " +0x")
		if !isGames(function) {
			continue
		}
		if calls = append(calls, path.Base(function)); where == "" {
			where = path.Base(place)
		}
	}
	slices.Reverse(calls)
	return calls, where
}

// racingLine returns one of the game's own lines in a data race, the same whichever came first.
func racingLine(report string) (line string) {
	parts := strings.Split(strings.NewReplacer("\n      ", "\n\t", "\n  ", "\n").Replace(report), "\n\n")
	for _, access := range parts[:min(len(parts), 2)] {
		_, where := frames(access)
		line = max(line, where)
	}
	return line
}

// isGames reports whether a function is neither the standard library's, the engine's nor ebipilot's.
func isGames(function string) bool {
	if strings.HasPrefix(function, protocol.EngineModule) || strings.HasPrefix(function, protocol.Module) {
		return strings.Contains(function, "/examples/")
	}
	first, _, nested := strings.Cut(function, "/")
	if !nested {
		first, _, _ = strings.Cut(first, ".")
	}
	return !slices.Contains(standard, first)
}

// standard has the first elements of the standard library's paths, and the name that a traceback gives a panic.
// A game's module may have no dot in its path either.
var standard = strings.Fields(`archive bufio bytes cmp compress container context crypto database debug embed encoding errors expvar flag fmt
	go hash html image index internal io iter log maps math mime net os panic path plugin reflect regexp runtime slices sort strconv strings
	sync syscall testing text time unicode unique weak`)

// causeOf returns the cause of a game's failure. A quit, or an error that is not the game's fault, has none.
func causeOf(e *rpc.Error) (c cause, headline string, found bool) {
	if e.Kind != rpc.KindCrashed {
		return c, "", false
	}
	traceback := evidence.Traceback(e.Output)
	switch panicked, failed := panicMessage.FindStringSubmatch(e.Message), runGameError.FindStringSubmatch(e.Message); {
	case panicked != nil:
		c.Kind, headline, traceback = Panic, panicked[1], e.Stack
	case locate.RaceReport(e) != "":
		c.Kind, headline, c.Where = Fatal, "data race", racingLine(locate.RaceReport(e))
	case traceback != "":
		c.Kind, headline = Panic, strings.TrimPrefix(traceback, "panic: ")
	case failed != nil && meansQuit(failed[1]):
		return c, "", false
	case failed != nil:
		c.Kind, headline = Fatal, failed[1]
	case strings.Contains(e.Message, "the game exited at tick"):
		return c, "", false // RunGame returned nil, and the game passed that to log.Fatal.
	default:
		// What it printed last is most likely why.
		c.Kind, headline = Fatal, logPrefix.ReplaceAllString(e.Output[strings.LastIndex(e.Output, "\n")+1:], "")
		if status := exitStatus.FindStringSubmatch(e.Message); status != nil {
			c.Where = status[1]
		}
	}
	if c.What = gist(headline); c.Kind == Panic {
		c.Calls, c.Where = frames(traceback)
	}
	headline, _, _ = strings.Cut(headline, "\n")
	if c.Where != "" {
		headline += " (" + c.Where + ")"
	}
	return c, strings.TrimSpace(words.Clip(headline, 300)), true
}
