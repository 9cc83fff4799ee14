package browser

import (
	"testing"

	"github.com/chromedp/cdproto/runtime"
)

func TestOnlyTheFirstFrameOfTheSiteToSpeakIsTheGame(t *testing.T) {
	const advert, outer, inner = 1, 2, 3
	var f frames
	f.add(&runtime.ExecutionContextDescription{ID: advert, UniqueID: "advert", Origin: "https://example.com"})
	f.add(&runtime.ExecutionContextDescription{ID: outer, UniqueID: "outer", Origin: origin})
	f.add(&runtime.ExecutionContextDescription{ID: inner, UniqueID: "inner", Origin: origin})

	if f.claimForGame(advert) || f.isOwn(advert) || f.gameContext() != 0 {
		t.Error("another site's frame is taken for the game's")
	}
	if !f.claimForGame(inner) || f.claimForGame(outer) || !f.claimForGame(inner) {
		t.Error("the game is not the first frame to have spoken")
	}
	if !f.isGames("inner") || f.isGames("outer") || f.gameContext() != inner {
		t.Errorf("the game's context is %d", f.gameContext())
	}

	f.add(&runtime.ExecutionContextDescription{ID: outer, UniqueID: "later", Origin: "https://example.com"})
	if f.isOwn(outer) {
		t.Error("a number that another site has taken over is still the game's")
	}
}
