package outside

import (
	"fmt"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// seek moves the timeline's slider to each of some ticks, without waiting for the page.
func (u ui) seek(ticks ...int) {
	u.t.Helper()
	const format = `((slider) => {
		slider.value = %d;
		return slider.dispatchEvent(new Event("input"));
	})(document.querySelector(".slider input"))`
	for _, tick := range ticks {
		until[bool](u, fmt.Sprintf(format, tick))
	}
}

// dragTo drags along the timeline with the mouse, from one tick to another. Each tick must have a pixel or more.
func (u ui) dragTo(from, to int) {
	u.t.Helper()
	const format = `((slider) => {
		const box = slider.getBoundingClientRect();
		return [box.x + (box.width * (%d - 1)) / (slider.max - 1), box.y + box.height / 2];
	})(document.querySelector(".slider input"))`
	start := until[[2]float64](u, fmt.Sprintf(format, from))
	end := until[[2]float64](u, fmt.Sprintf(format, to))
	u.do(
		chromedp.MouseEvent(input.DispatchMouseEventTypeMousePressed, start[0], start[1], chromedp.ButtonLeft),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, end[0], end[1], chromedp.ButtonLeft),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseReleased, end[0], end[1], chromedp.ButtonLeft),
	)
}

// awaitMark waits for a track of the timeline to have a mark that starts at a tick.
func (u ui) awaitMark(track string, tick int) {
	u.t.Helper()
	const format = `document.querySelector("[data-track='%s'] path").getAttribute("d")?.includes("M%d ")`
	until[bool](u, fmt.Sprintf(format, track, tick))
}

func testScrub(u ui) {
	u.attach()
	u.command("step", "199")
	u.command("input", "--key", "Right", "--duration_ticks", "99")
	u.command("checkpoint", "walked")
	u.command("mouse", "--text", "Add")
	u.command("wait-for", "ticks == 600")
	u.awaitFrame(600)
	u.awaitMark("Input", 201)
	u.awaitMark("Checkpoints", 300)
	u.awaitMark("Events", 302)
	u.awaitMark("Sounds", 302)
	u.awaitMark("Log", 302)
	until[bool](u, `!!document.querySelector("[data-track='Tick time'] path").getAttribute("d")`)
	u.await(".ruler", "550 600")

	u.dragTo(590, 302)
	u.awaitFrame(302)
	u.await(".pointed", "302 scored 1")
	u.seek(590, 20, 250)
	u.awaitFrame(250)
	u.wantPlayerAt(60, 2)
	u.await(rowOf("player"), "x: 60")
	u.click("Why is ticks so?")
	u.await(".why", "from 249 to 250 at tick 250")
	u.tap("F9", "F9", "F10")
	u.awaitFrame(249)
	u.pressKey(".slider input", kb.ArrowLeft)
	u.await(rowOf("player"), "x: 58")

	u.do(chromedp.Click(chromedp.CSS(rowOf("score") + " .literal button")))
	u.do(chromedp.SendKeys(chromedp.CSS(".literal input"), "7\r"))
	u.await(".notice", "can only be looked at")
	u.click("Dismiss")
	u.click("Log")
	u.await(".log [data-later=true]", "scored")
	u.command("expect", "ticks == 600 && score == 1")

	u.click("Back to tick 600")
	u.awaitFrame(600)
	u.seek(210)
	u.click("Go on from here, dropping 390 ticks")
	u.await(".sidebar", "No output yet")
	u.awaitFrame(210)
	u.command("expect", "ticks == 210 && player.x == 20")

	// The snapshots of the future that was dropped must not serve the new one.
	u.command("release_all")
	u.command("step", "389")
	u.awaitFrame(600)
	u.seek(599)
	u.awaitFrame(599)
	u.wantPlayerAt(20, 2)
}
