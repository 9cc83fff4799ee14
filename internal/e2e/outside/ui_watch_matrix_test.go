//go:build matrix

package outside

import (
	"testing"

	"github.com/chromedp/chromedp"
)

func TestThePageReloadsAGameThatASaveHasCrashed(t *testing.T) {
	u := openUI(t)
	u.launch("")
	u.awaitWatching(true)
	u.tap("ArrowRight", "F10", "F10")
	u.awaitFrame(3)

	u.saveStep(`panic("tripped")`)
	u.await(".save", "The reload has failed")
	u.await(".problem", "tripped")

	// What is saved while the watch is off is taken up when it is turned on again.
	u.do(chromedp.Click(chromedp.CSS("[name=watch]")))
	u.awaitWatching(false)
	u.saveStep(originalStep)
	u.do(chromedp.Click(chromedp.CSS("[name=watch]")))
	u.await(".save", "Reloaded at tick 3")
	u.await(".phase", "paused")
	u.click("Close the last save's result")
	u.awaitFrame(3)
	u.wantPlayerAt(11, 2)
}
