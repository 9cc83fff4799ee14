package outside

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/debugger"
	"github.com/chromedp/chromedp"
)

// inPage has helpers for the measurements, which are made in the page so that no round trip to the test counts.
const inPage = `
	const canvas = document.querySelector("canvas");
	// A picture counts only once the browser is about to paint it.
	let painted = canvas.dataset.tick;
	const nextFrame = async () => {
		do await new Promise(requestAnimationFrame); while (canvas.dataset.tick === painted);
		painted = canvas.dataset.tick;
	};
	const key = (type) => canvas.dispatchEvent(new KeyboardEvent(type, { code: "ArrowRight", key: "ArrowRight" }));
	const row = new OffscreenCanvas(160, 1).getContext("2d", { willReadFrequently: true });
	const playerRow = () => {
		row.drawImage(canvas, 0, -104);
		return row.getImageData(0, 0, 160, 1).data.join();
	};
`

// measure runs the body of an async JavaScript function, and returns its number.
func (u ui) measure(body string) float64 {
	u.t.Helper()
	action := chromedp.Evaluate[float64]("(async () => {"+inPage+body+"})()", chromedp.EvalAwaitPromise)
	return must(chromedp.Run(u.ctx, action))(u.t)
}

// reportSpread reports the median and the 95th percentile of some times.
func reportSpread(b *testing.B, unit string, times []float64) {
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2], unit)
	b.ReportMetric(times[len(times)*95/100], unit+"-p95")
}

// BenchmarkUI has a game of 640 by 480, and Chromium on the same machine. Run it with -benchtime 1x.
func BenchmarkUI(b *testing.B) {
	shared := openUI(b)
	b.Run("play", func(b *testing.B) { benchmarkPlay(b, shared.forTest(b)) })
	b.Run("tabs", func(b *testing.B) { benchmarkTabs(b, shared.forTest(b)) })
	b.Run("scrub", func(b *testing.B) { benchmarkScrub(b, shared.forTest(b)) })
	b.Run("crowd", func(b *testing.B) { benchmarkCrowd(b, shared.forTest(b)) })
}

const countFrames = `
	let frames = 0;
	const start = performance.now();
	for (; performance.now() - start < 5000; frames++) await nextFrame();
	return (1000 * frames) / (performance.now() - start);`

const longestGap = `
	let longest = 0;
	for (const end = performance.now() + 5000; performance.now() < end; ) {
		const start = performance.now();
		await nextFrame();
		longest = Math.max(longest, performance.now() - start);
	}
	return longest;`

func benchmarkPlay(b *testing.B, u ui) {
	u.launch("-scale 2")
	u.tap("F8")
	u.await(".phase", "running")
	b.ReportMetric(u.measure(countFrames), "frames/s")
	var delays []float64
	for range 40 {
		delays = append(delays, u.measure(`
			await new Promise((wake) => setTimeout(wake, 100 + 17 * Math.random()));
			const before = playerRow();
			painted = canvas.dataset.tick;
			const start = performance.now();
			key("keydown");
			do await nextFrame(); while (playerRow() === before);
			key("keyup");
			return performance.now() - start;`))
	}
	reportSpread(b, "key-ms", delays)
}

// benchmarkTabs has how fast a game runs beside each kind of tab: in real time, and for a command at full speed.
func benchmarkTabs(b *testing.B, u ui) {
	u.launch("-scale 2")
	tick := func() int {
		_, after, _ := strings.Cut(u.command("status"), "at tick ")
		return must(strconv.Atoi(strings.Fields(after)[0]))(b)
	}
	rateDuring := func(work func()) float64 {
		first := tick()
		start := time.Now()
		work()
		return float64(tick()-first) / time.Since(start).Seconds()
	}
	report := func(tab string) {
		u.command("resume")
		b.ReportMetric(rateDuring(func() { time.Sleep(4 * time.Second) }), "ticks/s-"+tab)
		u.command("pause")
		b.ReportMetric(rateDuring(func() { u.command("step", "200000") }), "step-ticks/s-"+tab)
	}
	report("watched")

	// The debugger stops the page without taking a core from the game, as a busy loop would.
	must(chromedp.Call(u.ctx, debugger.Enable, debugger.EnableParams{}))(b)
	must(chromedp.Call(u.ctx, debugger.Pause, cdp.Empty{}))(b)
	report("hung-tab")
	must(chromedp.Call(u.ctx, debugger.Disable, cdp.Empty{}))(b)

	address := until[string](u, "location.href")
	u.do(chromedp.Navigate("about:blank"))
	report("closed-tab")
	u.do(chromedp.Navigate(address))
}

func benchmarkScrub(b *testing.B, u ui) {
	const tenMinutes = 36_000
	u.launch("-scale 2")
	// A key is pressed four times a second.
	const press = `{"input": {"key": "Right", "duration_ticks": 14}}`
	u.command("run", "--inline", `{"commands": [{"repeat": {"times": 2400, "commands": [`+press+`]}}]}`)
	u.awaitFrame(1 + tenMinutes)
	seek := func(tick int) float64 {
		return u.measure(fmt.Sprintf(`
			const slider = document.querySelector(".slider input");
			const start = performance.now();
			slider.value = %d;
			slider.dispatchEvent(new Event("input"));
			while (painted !== "%[1]d") await nextFrame();
			return performance.now() - start;`, tick))
	}
	random := rand.New(rand.NewPCG(1, 1))
	var times []float64
	for range 100 {
		times = append(times, seek(1+random.IntN(tenMinutes)))
	}
	b.ReportMetric(slices.Max(times), "seek-ms-max")
	reportSpread(b, "seek-ms", times)
}

func benchmarkCrowd(b *testing.B, u ui) {
	u.launch("-scale 2 -crowd 1000000")
	u.click("crowd")
	u.await(rowOf("crowd[49]"), "X: 0")
	u.tap("F8")
	u.await(".phase", "running")
	b.ReportMetric(u.measure(countFrames), "frames/s")
	b.ReportMetric(u.measure(longestGap), "gap-ms-max")
}
