package explore

import (
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/rpc"
)

// stackAt returns a stack in which the game's innermost call is at a line of bag.go.
func stackAt(line string) string {
	return "slices.Insert[...](...)\n\t/go/src/slices/slices.go:9\n" +
		"github.com/hajimehoshi/ebiten/v2.(*Image).Fill(0x1)\n\t/e/image.go:5 +0x1\n" +
		"mygame/bag.(*Bag).add(0xc0, {0x1, 0x2})\n\t/src/bag/bag.go:" + line + " +0x2f\n" +
		"main.(*game).Update(...)\n\t/src/main.go:7"
}

func panickedInUpdate(message, line string) *rpc.Error {
	return &rpc.Error{
		Kind:    rpc.KindCrashed,
		Message: "the game panicked in Update at tick 9: " + message,
		Stack:   stackAt(line),
	}
}

func panickedInGoroutine(message, line string) *rpc.Error {
	output := "hello\npanic: " + message + "\n\ngoroutine 9 [running]:\n" +
		stackAt(line) + "\ncreated by main.go\n\t/src/main.go:3"
	return died("the game died (pid 4, exit status 2)", output)
}

func died(message, output string) *rpc.Error {
	return &rpc.Error{Kind: rpc.KindCrashed, Message: message, Output: output}
}

func raced(writeLine, readLine string) *rpc.Error {
	access := func(line string) string {
		return " at 0xc0 by goroutine 7:\n" +
			"  runtime.mapassign()\n      /go/src/runtime/map.go:5 +0x1\n" +
			"  main.load()\n      /src/main.go:" + line + " +0x2\n\n"
	}
	output := "=====\nWARNING: DATA RACE\nWrite" + access(writeLine) + "Previous read" + access(readLine)
	return died("the race detector found a data race (pid 4, exit status 66)", output)
}

func TestFailuresAreGroupedByCause(t *testing.T) {
	groups := [][]*rpc.Error{
		{raced("10", "20"), raced("20", "10")},
		{raced("30", "31")},
		{
			panickedInUpdate("index [3] with length 3", "12"),
			panickedInUpdate("index [-1] with length 20", "12"),
			panickedInGoroutine("index [7] with length 7", "12"),
		},
		{panickedInUpdate("index [3] with length 3", "40")},
		{panickedInUpdate(`no item "key"`, "12"), panickedInUpdate(`no item "map"`, "12")},
		{
			died("the game died (pid 4, exit status 1)", "a\n2025/07/24 05:38:49 level 2 is missing"),
			died("the game died (pid 5, exit status 1)", "2025/07/24 05:39:00 level 3 is missing"),
		},
		{
			died("RunGame failed at tick 5: bad save (pid 4, exit status 1)", "x"),
			died("RunGame failed at tick 8: bad save (pid 6, exit status 1)", "y"),
		},
		{died("RunGame failed at tick 5: the game has no exit (pid 4, exit status 1)", "x")},
		{died("RunGame failed at tick 5: file already closed (pid 4, exit status 1)", "x")},
	}
	for i, group := range groups {
		for _, failure := range group {
			c, _, found := causeOf(failure)
			if !found {
				t.Errorf("group %d: %q has no cause", i, failure.Message)
			}
			for j, otherGroup := range groups {
				other, _, _ := causeOf(otherGroup[0])
				wantSame := i == j
				sameName := c.name() == other.name()
				if c.same(other) != wantSame || sameName != wantSame {
					t.Errorf("group %d against %d: %+v and %+v", i, j, c, other)
				}
			}
		}
	}
}

func TestAPanicIsNamedAfterTheGamesInnermostCall(t *testing.T) {
	c, headline, _ := causeOf(panickedInUpdate("index [3] with length 3", "12"))
	if headline != "index [3] with length 3 (bag.go:12)" || !strings.HasPrefix(c.name(), "panic-add-") {
		t.Errorf("got %q, named %s", headline, c.name())
	}
}

func TestAQuitHasNoCause(t *testing.T) {
	quits := []*rpc.Error{
		{Kind: rpc.KindExited, Message: "the game exited (pid 4, exit status 0)"},
		died("the game exited at tick 5 (pid 4, exit status 1)", "2025/07/24 <nil>"),
		died("RunGame failed at tick 5: game ended by player (pid 4, exit status 1)", "x"),
		died("RunGame failed at tick 5: Quit! (pid 4, exit status 1)", "x"),
	}
	for _, quit := range quits {
		if c, _, found := causeOf(quit); found {
			t.Errorf("%q has the cause %+v", quit.Message, c)
		}
	}
}
