package verbs_test

import (
	"image"
	"testing"

	"github.com/ebipilot/ebipilot/internal/game/fakeengine"
	"github.com/ebipilot/ebipilot/internal/game/images"
	"github.com/ebipilot/ebipilot/rpc"
)

// spend makes each Draw allocate once, and draw twice. That of tick 4 also makes an image, and draws it.
func (f *fixture) spend() {
	allocated := new(uint64)
	f.process.Runtime = &fakeengine.Runtime{Allocated: allocated}
	draw := &images.CountedDraw{Target: images.Counted{Tally: &images.Tally{}}}
	f.engine.Draw = func() {
		*allocated++
		f.process.Images.Drawn(draw)
		f.process.Images.Drawn(draw)
		if f.world.Ticks == 4 {
			f.process.Images.Made(image.Pt(10, 10))
			f.process.Images.Drawn(draw)
		}
	}
}

func TestBudgetSumsUpItsTicksOrAll(t *testing.T) {
	withFixture(t, func(f *fixture) {
		f.spend()
		f.start()
		f.ok(`budget {"ticks": 5, "draws": 3, "draw_calls": 1, "allocations": 1, "texture_bytes": 400}`,
			`"ticks":5`, `"draws":{"max":3,"worst_tick":4,"total":11}`, `"draw_calls":{"max":1,"worst_tick":2,"total":5}`,
			`"allocations":{"max":1,"worst_tick":2,"total":5}`, `"texture_bytes":{"max":400,"worst_tick":4}`)
		f.ok(`budget {"ticks": 2, "draws": 2}`, `"draws":{"max":2,"worst_tick":7,"total":4}`)
		f.ok("budget", `"ticks":8`, `"draws":{"max":3,"worst_tick":4,"total":17}`)
	})
}

func TestBudgetNamesEachBoundThatIsExceeded(t *testing.T) {
	withFixture(t, func(f *fixture) {
		f.spend()
		f.start()
		f.fails(`budget {"ticks": 5, "draws": 2, "draw_calls": 1, "allocations": 0}`, rpc.KindExpectation,
			"expected draws <= 2 && allocations <= 0 in every tick; draws was 3 at tick 4, allocations was 1 at tick 2")
		f.fails(`budget {"texture_bytes": 399}`, rpc.KindExpectation, "texture_bytes was 400 at tick 4")
	})
}

func TestBudgetDrawsItsTicksAndCountsNoLateDraw(t *testing.T) {
	withFixture(t, func(f *fixture) {
		f.spend()
		f.start()
		f.ok(`skip_draw {"set": "on"}`)
		f.ok(`step {"ticks": 5}`)
		f.ok("text")
		f.ok(`budget {"ticks": 3, "draws": 2}`, `"ticks":3`, `"draws":{"max":2,"worst_tick":7,"total":6}`)
		f.ok("budget", `"ticks":4,"unmeasured":5`, `"draws":{"max":2,"worst_tick":1,"total":8}`)
		f.fails(`budget {"draws": 9}`, rpc.KindRefused, "draws cannot be checked, as 5 ticks had no Draw to count")
	})
}

func TestBudgetSaysThatItCannotCountAllocations(t *testing.T) {
	withGame(t, func(f *fixture) {
		f.ok("budget", `"allocations_unknown":true`)
		f.fails(`budget {"allocations": 9}`, rpc.KindRefused, "cannot count allocations")
	})
}

func TestBudgetWantsAGameThatTheEnginePacesToBePaused(t *testing.T) {
	withFixture(t, func(f *fixture) {
		f.process.Owner = nil
		f.process.Config.Headless = false
		f.process.Config.Paused = false
		f.start()
		f.fails(`budget {"ticks": 2}`, rpc.KindRefused, "pause the game first")
		f.ok("pause")
		f.ok(`budget {"ticks": 2}`, `"ticks":2`)
	})
}
