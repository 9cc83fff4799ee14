package e2e

import (
	"testing"

	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/testkit"
)

func TestFramesThatBuildOnEachOtherWaitForALook(t *testing.T) {
	onPlatforms(t, func(t *testing.T, on platform) {
		const ticks = 400
		all := on.launch(t, "trails", testkit.WithRenderAll())
		noError(t, all.Step(ticks))
		want := call(t, all.Client(), rpc.Screenshot{Base64: true, Quick: true})

		g := on.launch(t, "trails")
		noError(t, g.Step(ticks))
		// Only frames that have not been rendered can be left out.
		quick := call(t, g.Client(), rpc.Screenshot{Base64: true, Quick: true})
		if quick.SkippedFrames < ticks/2 || quick.Data == want.Data || want.SkippedFrames != 0 {
			t.Errorf("a quick look has left out %d frames, or is exact; with all rendered it left out %d",
				quick.SkippedFrames, want.SkippedFrames)
		}
		if call(t, g.Client(), rpc.Screenshot{Base64: true}).Data != want.Data {
			t.Error("the exact picture differs from that of rendering all")
		}

		noError(t, all.Step(10))
		noError(t, g.Step(10))
		want = call(t, all.Client(), rpc.Screenshot{Base64: true})
		quick = call(t, g.Client(), rpc.Screenshot{Base64: true, Quick: true})
		if quick.SkippedFrames != 0 || quick.Data != want.Data {
			t.Errorf("soon after a look, a quick one has left out %d frames, or differs", quick.SkippedFrames)
		}
	})
}
