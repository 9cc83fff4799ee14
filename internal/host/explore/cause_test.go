package explore

import (
	"testing"

	"github.com/ebipilot/ebipilot/rpc"
)

func TestFailuresAreGroupedByCause(t *testing.T) {
	stack := func(line string) string {
		return "slices.Insert[...](...)\n\t/go/src/slices/slices.go:9\ngithub.com/hajimehoshi/ebiten/v2.(*Image).Fill(0x1)\n\t/e/image.go:5 +0x1\n" +
			"mygame/bag.(*Bag).add(0xc0, {0x1, 0x2})\n\t/src/bag/bag.go:" + line + " +0x2f\nmain.(*game).Update(...)\n\t/src/main.go:7"
	}
	frozen := func(message, line string) rpc.Error {
		return rpc.Error{Kind: rpc.KindCrashed, Message: "the game panicked in Update at tick 9: " + message, Stack: stack(line)}
	}
	died := func(message, output string) rpc.Error {
		return rpc.Error{Kind: rpc.KindCrashed, Message: message, Output: output}
	}
	raced := func(first, second string) rpc.Error {
		access := func(line string) string {
			return " at 0xc0 by goroutine 7:\n  runtime.mapassign()\n      /go/src/runtime/map.go:5 +0x1\n  main.load()\n      /src/main.go:" + line + " +0x2\n\n"
		}
		return died("the race detector found a data race (pid 4, exit status 66)", "=====\nWARNING: DATA RACE\nWrite"+access(first)+"Previous read"+access(second))
	}
	groups := [][]rpc.Error{
		{raced("10", "20"), raced("20", "10")},
		{raced("30", "31")},
		{frozen("index [3] with length 3", "12"), frozen("index [-1] with length 20", "12"),
			died("the game died (pid 4, exit status 2)", "hello\npanic: index [7] with length 7\n\ngoroutine 9 [running]:\n"+stack("12")+"\ncreated by main.go\n\t/src/main.go:3")},
		{frozen("index [3] with length 3", "40")},
		{frozen(`no item "key"`, "12"), frozen(`no item "map"`, "12")},
		{died("the game died (pid 4, exit status 1)", "a\n2025/07/24 05:38:49 level 2 is missing"), died("the game died (pid 5, exit status 1)", "2025/07/24 05:39:00 level 3 is missing")},
		{died("RunGame failed at tick 5: bad save (pid 4, exit status 1)", "x"), died("RunGame failed at tick 8: bad save (pid 6, exit status 1)", "y")},
		{died("RunGame failed at tick 5: the game has no exit (pid 4, exit status 1)", "x")},
		{died("RunGame failed at tick 5: file already closed (pid 4, exit status 1)", "x")},
	}
	for i, group := range groups {
		for _, e := range group {
			c, _, found := causeOf(&e)
			for j, other := range groups {
				if d, _, _ := causeOf(&other[0]); !found || c.same(d) != (i == j) || (c.name() == d.name()) != (i == j) {
					t.Errorf("group %d against %d: %+v and %+v", i, j, c, d)
				}
			}
		}
	}
	if c, headline, _ := causeOf(&groups[2][0]); headline != "index [3] with length 3 (bag.go:12)" || c.name()[:10] != "panic-add-" {
		t.Errorf("got %q, named %s", headline, c.name())
	}
	for _, quit := range []rpc.Error{{Kind: rpc.KindExited, Message: "the game exited (pid 4, exit status 0)"}, died("the game exited at tick 5 (pid 4, exit status 1)", "2025/07/24 <nil>"),
		died("RunGame failed at tick 5: game ended by player (pid 4, exit status 1)", "x"), died("RunGame failed at tick 5: Quit! (pid 4, exit status 1)", "x"),
	} {
		if c, _, found := causeOf(&quit); found {
			t.Errorf("a quit has the cause %+v", c)
		}
	}
}
