package explore

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// Kind is a kind of finding.
type Kind string

// These are the kinds of finding. Their values are stored in corpus.json.
const (
	Panic Kind = "panic"
	// Fatal is for a process that ended in failure, and not by a panic.
	Fatal     Kind = "fatal"
	Stall     Kind = "stall"
	Invariant Kind = "invariant"
	Goal      Kind = "goal"
)

const (
	// maxSlugLength limits the readable part of a finding's name.
	maxSlugLength = 32
	// maxGistLength limits the part of a message that failures are grouped by.
	maxGistLength = 200
	// maxHeadlineLength limits the line that names a finding.
	maxHeadlineLength = 300
)

// cause is what findings are grouped by. It is stored in corpus.json.
type cause struct {
	Kind Kind `json:"kind"`
	// What is the condition, or the gist of the message.
	What string `json:"what,omitempty"`
	// Where is the game's own line that panicked or raced, or else the exit status.
	Where string `json:"where,omitempty"`
	// Calls are the game's functions that were under way, the outermost first.
	Calls []string `json:"calls,omitempty"`
}

// causeOf returns what a game's failure is grouped by, and a line that names it. A quit has no Kind,
// and has a headline only if it was an error whose words were taken for one.
func causeOf(failure *rpc.Error) (c cause, headline string) {
	if failure.Kind != rpc.KindCrashed {
		return cause{}, ""
	}
	// A game of release 0.3.0 gives no cause for a panic that it has recovered.
	stopped := cmp.Or(failure.Cause, &rpc.Cause{Kind: rpc.CausePanic, Message: failure.Message, Stack: failure.Stack})
	c = cause{Kind: Fatal, What: gist(stopped.Message), Where: stopped.Place}
	switch stopped.Kind {
	case rpc.CauseQuit:
		// RunGame returned nil, and the game passed that to log.Fatal.
		return cause{}, ""
	case rpc.CauseError:
		if meansQuit(stopped.Message) {
			return cause{}, words.Clip(stopped.Message, maxHeadlineLength)
		}
	case rpc.CausePanic:
		c.Kind = Panic
		c.Calls = callsIn(stopped.Stack)
		if frames := session.GameFrames(stopped.Stack); len(frames) > 0 {
			c.Where = frames[0].Place
		}
	case rpc.CauseExit:
		c.Where = stopped.Status
	default:
	}
	headline, _, _ = strings.Cut(stopped.Message, "\n")
	if c.Where != "" {
		headline += " (" + c.Where + ")"
	}
	return c, strings.TrimSpace(words.Clip(headline, maxHeadlineLength))
}

// IsFault reports whether a game has crashed or stalled, as opposed to quitting or failing a step.
func IsFault(failure *rpc.Error) bool {
	c, _ := causeOf(failure)
	return c.Kind != "" || failure.Kind == rpc.KindStalled
}

// callsIn returns the game's own functions in a stack, the outermost first.
func callsIn(stack string) []string {
	var calls []string
	for _, frame := range slices.Backward(session.GameFrames(stack)) {
		calls = append(calls, frame.Function)
	}
	return calls
}

// same reports whether two failures are one finding.
func (c cause) same(other cause) bool {
	if c.Kind != other.Kind || c.What != other.What || c.Where != other.Where {
		return false
	}
	if c.Kind != Stall {
		return true
	}
	// A stall's stack is a sample, so one may go deeper than another.
	depth := min(len(c.Calls), len(other.Calls))
	return slices.Equal(c.Calls[:depth], other.Calls[:depth])
}

// name returns a name for the finding's files, such as "panic-fight-da03". It is the same in every search.
func (c cause) name() string {
	hash := fnv.New32a()
	_, _ = fmt.Fprint(hash, c.What, c.Where)
	if c.Kind == Stall {
		_, _ = fmt.Fprint(hash, c.Calls)
	}
	name := fmt.Sprintf("%s-%s-%04x", c.Kind, c.slug(), hash.Sum32()&0xffff)
	// The slug may be empty.
	return strings.ReplaceAll(name, "--", "-")
}

var notInSlugs = regexp.MustCompile(`[^a-z0-9]+`)

// slug returns the innermost function's name, or else What, in a form that suits a file's name.
func (c cause) slug() string {
	slug := c.What
	if len(c.Calls) > 0 {
		innermost := c.Calls[len(c.Calls)-1]
		slug = innermost[strings.LastIndex(innermost, ".")+1:]
	}
	slug = notInSlugs.ReplaceAllString(strings.ToLower(slug), "-")
	slug = slug[:min(len(slug), maxSlugLength)]
	return strings.Trim(slug, "-")
}

// varying matches quoted names, addresses and numbers.
var varying = regexp.MustCompile(`"[^"]*"|0x[0-9a-f]+|-?\d+(\.\d+)?`)

// gist returns a message's first line, with "#" in place of whatever may differ from one time to the next.
func gist(message string) string {
	line, _, _ := strings.Cut(message, "\n")
	return words.Clip(varying.ReplaceAllString(line, "#"), maxGistLength)
}

// quitWords are those with which an error says that the game is over on purpose.
var quitWords = strings.Fields(`quit quitting exit exited exiting end ended close closed
	terminate terminated termination bye goodbye`)

// fillerWords may go with one of quitWords without changing its meaning.
var fillerWords = strings.Fields(`the game app application program window was has by user player
	requested request regular normal normally clean escape esc pressed`)

// meansQuit reports whether an error from Update, such as "game ended by player", stands in for ebiten.Termination.
func meansQuit(message string) bool {
	isSeparator := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) }
	all := strings.FieldsFunc(strings.ToLower(message), isSeparator)
	rest := slices.DeleteFunc(all, func(word string) bool { return slices.Contains(fillerWords, word) })
	return len(rest) == 1 && slices.Contains(quitWords, rest[0])
}
