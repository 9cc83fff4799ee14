package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// DrawAdvice is the advice for a run that differs because it is without Draw.
const DrawAdvice = "Draw changes the run, so it is not safe to skip. Move to Update what it changes and any random " +
	"numbers that it takes, or --ignore state that only Draw reads. " +
	"A picture that builds on earlier frames needs every Draw."

// BrowserAdvice is the advice for a browser build that differs from the native one.
const BrowserAdvice = "Look for code behind a build tag or runtime.GOOS, a file that a page cannot open, or a size " +
	"that comes from the window. --ignore leaves out what is meant to differ."

// Advice says what a difference between runs may trace to, and the cure for each cause. It goes
// by the runs' statuses, of which one that could not be had is zero.
func Advice(runs ...rpc.StatusResult) string {
	var all sources
	for _, run := range runs {
		all.add(run)
	}
	causes := all.causes()
	switch {
	case len(causes) > 0:
		return "The difference may trace to:\n  " + strings.Join(causes, "\n  ")
	case all.known:
		return "The game has read no file, network or unseeded crypto/rand. " +
			"Look for goroutines that race, a map with pointers as keys, another process or C code."
	}
	return "Something in the game does not repeat: a file, the network, a goroutine, " +
		`or what "ebipilot status" lists under "varies".`
}

// sources is what some runs had that can vary.
type sources struct {
	// known is set if a run has said what it used.
	known bool
	// crypto is set if a run has read crypto/rand without a seed for it.
	crypto         bool
	files          []string
	network        []string
	uncontrolled   []string
	freeGoroutines int
}

func (s *sources) add(run rpc.StatusResult) {
	s.freeGoroutines = max(s.freeGoroutines, run.FreeGoroutines)
	if run.Used == nil {
		// Such a game lacks the overlay, or has an old agent, so the cures would not help it.
		return
	}
	s.known = true
	s.uncontrolled = appendNew(s.uncontrolled, run.Uncontrolled)
	s.files = appendNew(s.files, run.Used.FilesRead)
	s.network = appendNew(s.network, run.Used.Network)
	if run.Used.CryptoRand && slices.Contains(run.Uncontrolled, "crypto/rand") {
		s.crypto = true
	}
}

func appendNew(list, names []string) []string {
	for _, name := range names {
		if !slices.Contains(list, name) {
			list = append(list, name)
		}
	}
	return list
}

// causes returns a line for each cause, the likeliest first.
func (s *sources) causes() []string {
	var causes []string
	addIf := func(applies bool, cause string) {
		if applies {
			causes = append(causes, cause)
		}
	}
	addIf(slices.Contains(s.uncontrolled, "math/rand"), "math/rand and map order: launch without --no-seed")
	addIf(slices.Contains(s.uncontrolled, "time"), "the real clock: launch without --real-clock")
	addIf(s.crypto, "crypto/rand, which the game has read: launch with --seed-crypto")
	addIf(len(s.network) > 0, fmt.Sprintf(
		"the network (%s): play offline or against a server whose answers repeat, or --ignore what it changes",
		firstNames(s.network)))
	addIf(s.freeGoroutines > 0, fmt.Sprintf(
		"%s that stayed busy for too long to be waited for: have Update wait for the result",
		words.Count(s.freeGoroutines, "goroutine")))
	addIf(len(s.files) > 0, fmt.Sprintf(
		"a file that it has read (%s), if something else changes it: give the game a copy, or --ignore what it changes",
		firstNames(s.files)))
	return causes
}

// firstNames joins the first few names, and counts the rest.
func firstNames(names []string) string {
	const maxNamed = 5
	return words.PrintableLine(words.JoinFirst(names, maxNamed))
}
