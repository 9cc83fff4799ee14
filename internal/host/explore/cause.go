package explore

import (
	"fmt"
	"hash/fnv"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/ebipilot/ebipilot/internal/host/evidence"
	"github.com/ebipilot/ebipilot/internal/host/locate"
	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// Kind is a kind of finding.
type Kind string

// The kinds. They are stored.
const (
	Panic     Kind = "panic"
	Fatal     Kind = "fatal" // The process ended in failure, and not by a panic.
	Stall     Kind = "stall"
	Invariant Kind = "invariant"
	Goal      Kind = "goal"
)

// cause is what findings are grouped by.
type cause struct {
	Kind Kind `json:"kind"`
	// What is the condition, or the message less what varies in it.
	What string `json:"what,omitempty"`
	// Where is the game's own line that panicked.
	Where string `json:"where,omitempty"`
	// Calls are the game's functions that were under way, the outermost first.
	Calls []string `json:"calls,omitempty"`
}

// same reports whether two have one cause. A stall's stack is a sample, so one may go deeper than another.
func (c cause) same(d cause) bool {
	n := min(len(c.Calls), len(d.Calls))
	return c.Kind == d.Kind && c.What == d.What && c.Where == d.Where && (c.Kind != Stall || slices.Equal(c.Calls[:n], d.Calls[:n]))
}

var notInNames = regexp.MustCompile(`[^a-z0-9]+`)

// name returns one for its files, which is the same in every search.
func (c cause) name() string {
	about := c.What
	if len(c.Calls) > 0 {
		about = c.Calls[len(c.Calls)-1]
		about = about[strings.LastIndex(about, ".")+1:]
	}
	about = notInNames.ReplaceAllString(strings.ToLower(about), "-")
	hash := fnv.New32a()
	_, _ = fmt.Fprint(hash, c.What, c.Where)
	if c.Kind == Stall {
		_, _ = fmt.Fprint(hash, c.Calls)
	}
	return strings.ReplaceAll(fmt.Sprintf("%s-%s-%04x", c.Kind, strings.Trim(about[:min(len(about), 32)], "-"), hash.Sum32()&0xffff), "--", "-")
}

var (
	varying      = regexp.MustCompile(`"[^"]*"|0x[0-9a-f]+|-?\d+(\.\d+)?`)
	panicMessage = regexp.MustCompile(`(?s)the game panicked in .*? at tick \d+: (.*)`)
	runGameError = regexp.MustCompile(`(?s)RunGame failed at tick \d+: (.*) \(pid`)
	exitStatus   = regexp.MustCompile(`\(pid \d+, (.*)\)`)
	logPrefix    = regexp.MustCompile(`^[\d/:. ]+`)
)

// gist leaves out of a message's first line the numbers and names that differ from one time to the next.
func gist(message string) string {
	line, _, _ := strings.Cut(message, "\n")
	return words.Clip(varying.ReplaceAllString(line, "#"), 200)
}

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

// The words with which an error says that the game is over on purpose, and those that may go with them.
var (
	quitWords   = strings.Fields("quit quitting exit exited exiting end ended close closed terminate terminated termination bye goodbye")
	harmlessToo = strings.Fields("the game app application program window was has by user player requested request regular normal normally clean escape esc pressed")
)

// meansQuit reports whether an error from Update, such as "game ended by player", stands in for ebiten.Termination.
func meansQuit(message string) bool {
	all := strings.FieldsFunc(strings.ToLower(message), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) })
	rest := slices.DeleteFunc(all, func(word string) bool { return slices.Contains(harmlessToo, word) })
	return len(rest) == 1 && slices.Contains(quitWords, rest[0])
}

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
