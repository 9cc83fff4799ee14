package explore

import (
	"maps"
	"testing"

	"github.com/ebipilot/ebipilot/rpc"
)

// crash returns a failure whose sentence is of no use, so that only its cause can be.
func crash(c rpc.Cause) *rpc.Error {
	return &rpc.Error{Kind: rpc.KindCrashed, Message: "any wording", Cause: &c}
}

func stackAt(line string) string {
	return "mygame/bag.(*Bag).add(0xc0)\n\t/src/bag/bag.go:" + line + " +0x2f\nmain.(*game).Update(...)\n\t/src/main.go:7"
}

func panicAt(message, line string) *rpc.Error {
	return crash(rpc.Cause{Kind: rpc.CausePanic, Message: message, Stack: stackAt(line)})
}

func raceAt(place string) *rpc.Error {
	return crash(rpc.Cause{Kind: rpc.CauseRace, Message: "data race", Place: place})
}

func exitSaying(message string) *rpc.Error {
	return crash(rpc.Cause{Kind: rpc.CauseExit, Message: message, Status: "exit status 1"})
}

func runGameError(message string, tick int64) *rpc.Error {
	return crash(rpc.Cause{Kind: rpc.CauseError, Message: message, Status: "exit status 1", Tick: tick})
}

func TestFailuresAreGroupedByCause(t *testing.T) {
	inGoroutine := crash(rpc.Cause{
		Kind:    rpc.CausePanic,
		Message: "index [7] with length 7",
		Stack:   "panic: index [7] with length 7\n\ngoroutine 9 [running]:\n" + stackAt("12"),
	})
	groups := [][]*rpc.Error{
		{raceAt("main.go:20")},
		{raceAt("main.go:31")},
		{panicAt("index [3] with length 3", "12"), panicAt("index [-1] with length 20", "12"), inGoroutine},
		{panicAt("index [3] with length 3", "40")},
		{panicAt(`no item "key"`, "12"), panicAt(`no item "map"`, "12")},
		{exitSaying("level 2 is missing"), exitSaying("level 3 is missing")},
		{runGameError("bad save", 5), runGameError("bad save", 8)},
		{runGameError("the game has no exit", 5)},
		{runGameError("file already closed", 5)},
	}
	for i, group := range groups {
		for _, failure := range group {
			c, _ := causeOf(failure)
			for j, otherGroup := range groups {
				other, _ := causeOf(otherGroup[0])
				want := i == j
				if c.Kind == "" || c.same(other) != want || (c.name() == other.name()) != want {
					t.Errorf("group %d against %d: %+v and %+v", i, j, c, other)
				}
			}
		}
	}
}

// A later search looks for a finding's files under the name that an earlier release gave them.
func TestAFindingIsNamedForItsPlace(t *testing.T) {
	c, headline := causeOf(panicAt("index [3] with length 3", "12"))
	if headline != "index [3] with length 3 (bag.go:12)" || c.name() != "panic-add-31ca" {
		t.Errorf("got %q, named %s", headline, c.name())
	}
}

func TestAQuitIsNoFindingButOneByItsWordsIsCounted(t *testing.T) {
	e := newExplorer(Options{})
	for _, quit := range []*rpc.Error{
		{Kind: rpc.KindExited, Cause: &rpc.Cause{Kind: rpc.CauseExit}},
		crash(rpc.Cause{Kind: rpc.CauseQuit, Status: "exit status 1"}),
		runGameError("window closed", 5),
		runGameError("window closed", 9),
		runGameError("Quit!", 5),
	} {
		var end outcome
		end.cause, end.headline = causeOf(quit)
		if err := e.handleOutcome(t.Context(), plan{}, end); err != nil || len(e.findings) > 0 {
			t.Fatalf("%+v has the cause %+v, and the error %v", quit.Cause, end.cause, err)
		}
	}
	if want := map[string]int{"window closed": 2, "Quit!": 1}; !maps.Equal(e.quits, want) {
		t.Errorf("the quits are %v, want %v", e.quits, want)
	}
}
