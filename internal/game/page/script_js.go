package page

import (
	"syscall/js"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/bridge"
)

// Find returns the owner's script, or nil if the page has none.
func Find() Script {
	object := js.Global().Get(bridge.Global)
	if object.IsUndefined() {
		return nil
	}
	return jsScript{object: object}
}

// jsScript calls the object that page.js, in the host's package browser, has made.
type jsScript struct{ object js.Value }

func (s jsScript) Send(text []byte) { s.object.Call("send", string(text)) }

func (s jsScript) Listen(receive func(text []byte)) {
	s.object.Set("receive", js.FuncOf(func(_ js.Value, args []js.Value) any {
		receive([]byte(args[0].String()))
		return nil
	}))
}

func (s jsScript) Yield() { s.await("afterTurn") }

func (s jsScript) AwaitPaint() { s.await("afterPaint") }

func (s jsScript) IsFetching() bool { return s.object.Get("fetching").Int() > 0 }

// await calls a method that takes a callback, and waits for that.
func (s jsScript) await(method string) {
	done := make(chan struct{})
	callback := js.FuncOf(func(js.Value, []js.Value) any {
		close(done)
		return nil
	})
	defer callback.Release()
	s.object.Call(method, callback)
	<-done
}

// WatchContext has the owner's script report the loss of a WebGL context.
func WatchContext(gl js.Value) { js.Global().Get(bridge.Global).Call("watchContext", gl) }

// OffsetAt returns how many seconds the page's time zone is ahead of UTC at some time.
func OffsetAt(when time.Time) int {
	const secondsPerMinute = 60
	date := js.Global().Get("Date").New(when.UnixMilli())
	return -date.Call("getTimezoneOffset").Int() * secondsPerMinute
}
