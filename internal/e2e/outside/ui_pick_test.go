package outside

import (
	"fmt"
	"image"
	"slices"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func rowOf(path string) string { return fmt.Sprintf(".value[data-path=%q]", path) }

func testPick(u ui) {
	u.launch("")
	u.tap("F4")
	x, y := u.onScreen(image.Pt(12, 102))
	u.await(".sidebar", "Nothing is picked")
	u.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x, y))
	u.await(".outline", "player.sprite")
	size := until[[2]int](u, `["Width", "Height"].map((side) => document.querySelector(".outline")["offset" + side])`)
	if size != [2]int{18, 18} {
		u.t.Errorf("the outline's size is %v", size)
	}

	u.clickScreen(image.Pt(12, 102))
	u.await(".picked", `{"mouse": {"sprite":"player.sprite"}}`)
	u.await(".picked "+rowOf("player"), "x: 10")
	// Of the others that have the image, only one is at that place.
	u.await(".picked "+rowOf("main.shadows[1]"), "x: 14")
	if rows := u.count(".picked .value"); rows != 2 {
		u.t.Errorf("%d values are said to hold the image, want 2", rows)
	}
	u.await(".picked .place", "player.sprite main.go:65")

	u.clickScreen(image.Pt(10, 208))
	u.await(".picked", `text("<u>gold</u>")`)
	u.await(".picked "+rowOf("motto"), "gold")
	u.wantNoMarkup()

	// From there, the keyboard takes the pointer up to the player.
	u.tapAtOnce(slices.Repeat([]string{"ArrowUp"}, 26)...)
	u.await(".outline", "player.sprite")
	u.do(chromedp.KeyEvent(kb.Enter))
	u.await(".picked", "DRAWS AT 10,104")

	u.click("Show frame times")
	until[bool](u, `/Draws\s+[1-9]\d*\s+Draw calls\s+[1-9]/.test(document.querySelector(".costs")?.innerText)`)
	u.command("expect", "ticks == 1")
}

func testState(u ui) {
	u.launch("-crowd 1000000")
	u.click("player")
	u.await(rowOf("player.x"), "10")
	u.click("Plot player.x")
	u.await(".plots", "run some ticks")

	u.tap("F2")
	u.await(".toolbar", "The game has the keyboard")
	u.tap("ArrowRight", "F10")
	u.await(rowOf("player.x")+"[data-changed=true]", "11")
	u.await(rowOf("ticks")+"[data-changed=true]", "2")
	u.await(rowOf("score")+"[data-changed=false]", "0")
	u.await(".plots", "10 to 11 since tick 1")

	u.click("Why is player.x so?")
	u.await(".why", "went from 10 to 11 at tick 2, in Update")
	u.await(".why .place", "wrote 11 main.go:42")

	u.do(chromedp.Click(chromedp.CSS(rowOf("score") + " .literal button")))
	u.do(chromedp.SendKeys(chromedp.CSS(".literal input"), "it + 41\r"))
	u.await(rowOf("score"), "41")

	u.await(rowOf("crowd"), "1000000 elements")
	u.click("crowd")
	u.click("999,950 more")
	u.await(rowOf("crowd[99]"), "{X: 0, Y: 0}")
	u.await(".more", "999,900 more")

	search := chromedp.CSS(".search")
	u.do(chromedp.SendKeys(search, "crowd[999999].X\r"))
	u.await(rowOf("crowd[999999].X"), "0")
	u.do(chromedp.SetValue(search, "gold"), chromedp.KeyEvent(kb.Enter))
	u.await(".state "+rowOf("motto"), "<u>gold</u>")
	u.wantNoMarkup()
}
