package browser

import (
	"slices"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// onEvent takes in the tab's events, one at a time and in order.
func (t *Tab) onEvent(event any) {
	if t.over.Err() != nil {
		// The game may run on for a moment, but its end is at the tick at which that was decided.
		return
	}
	switch e := event.(type) {
	case *runtime.EventBindingCalled:
		t.receive(e)
	case *runtime.EventConsoleAPICalled:
		t.print(consoleText(e))
	case *log.EventEntryAdded:
		if isGamesProblem(e.Entry) {
			t.print(entryText(e.Entry))
		}
	case *runtime.EventExceptionThrown:
		t.onException(e.ExceptionDetails)
	case *fetch.EventRequestPaused:
		go t.redirect(e)
	case *page.EventJavascriptDialogOpening:
		t.onDialog(e)
	case *runtime.EventExecutionContextCreated:
		t.frames.add(e.Context)
	case *runtime.EventExecutionContextDestroyed:
		if t.frames.isGames(e.ExecutionContextUniqueID) {
			t.failAsLeft()
		}
	case *runtime.EventExecutionContextsCleared:
		if t.frames.gameContext() != 0 {
			t.failAsLeft()
		}
	case *inspector.EventTargetCrashed:
		t.fail("the tab crashed", "the browser's tab crashed", rpc.Cause{Kind: rpc.CauseTabCrash})
	case *inspector.EventDetached:
		t.end(ending{Exit: Exit{Status: "the tab was closed"}})
	}
}

func (t *Tab) print(text string) { t.relay.print(t.tick.Load(), text) }

func (t *Tab) receive(call *runtime.EventBindingCalled) {
	if call.Name != binding || !t.frames.claimForGame(call.ExecutionContextID) {
		return
	}
	if err := t.page.Receive([]byte(call.Payload)); err != nil {
		t.fail("a bad message", "the page broke off from its owner", rpc.Cause{Kind: rpc.CauseExit, Message: err.Error()})
	}
}

func (t *Tab) failAsLeft() {
	t.fail("the page is gone", "the game's page was reloaded or left", rpc.Cause{Kind: rpc.CauseExit})
}

// onException ends the game, unless the exception is in another site's frame.
func (t *Tab) onException(details *runtime.ExceptionDetails) {
	message, stack := exceptionText(details)
	t.print(strings.TrimSpace(details.Text + " " + message + "\n" + stack))
	if !t.frames.isOwn(details.ExecutionContextID) {
		return
	}
	t.fail("uncaught exception", "the page threw a JavaScript exception", rpc.Cause{
		Kind:    rpc.CauseException,
		Message: words.Clip(message, words.MaxMessage),
		Stack:   words.Clip(stack, words.MaxMessage),
	})
}

// onDialog accepts an alert, a question or a prompt, which would stop a page that nobody sees for good.
func (t *Tab) onDialog(dialog *page.EventJavascriptDialogOpening) {
	t.print(string(dialog.Type) + ": " + dialog.Message)
	if !t.options.Config.Headless {
		return
	}
	answer := page.HandleJavaScriptDialogParams{Accept: true, PromptText: dialog.DefaultPrompt}
	go func() {
		// If this fails, the game is reported as stalled.
		_ = send(t.over, t.chrome.target, page.HandleJavaScriptDialog, answer)
	}()
}

// redirect sends a request for the game's site to the port that serves it. The page sees none of that.
func (t *Tab) redirect(paused *fetch.EventRequestPaused) {
	params := fetch.ContinueRequestParams{
		RequestID: paused.RequestID,
		URL:       t.port.URL() + strings.TrimPrefix(paused.Request.URL, origin+"/"),
	}
	for name, value := range paused.Request.Headers {
		text, _ := value.(string)
		// The port refuses any origin but its own, and so goes on refusing other sites' frames.
		if !strings.EqualFold(name, "Origin") || text != origin {
			params.Headers = append(params.Headers, &fetch.HeaderEntry{Name: name, Value: text})
		}
	}
	// This fails only if the page has given the request up.
	_ = send(t.over, t.chrome.target, fetch.ContinueRequest, params)
}

// frames knows the JavaScript contexts of the game's own site. A page may have the game in any of its frames.
type frames struct {
	mu  sync.Mutex
	own []*runtime.ExecutionContextDescription
	// game is the first of them to have sent a message, or nil.
	game *runtime.ExecutionContextDescription
}

func (f *frames) add(context *runtime.ExecutionContextDescription) {
	f.mu.Lock()
	defer f.mu.Unlock()
	// A new process of the browser's starts its numbers afresh.
	f.own = slices.DeleteFunc(f.own, func(c *runtime.ExecutionContextDescription) bool { return c.ID == context.ID })
	if context.Origin == origin {
		f.own = append(f.own, context)
	}
}

// find needs mu. It returns nil for a context of another site.
func (f *frames) find(id runtime.ExecutionContextID) *runtime.ExecutionContextDescription {
	for _, context := range f.own {
		if context.ID == id {
			return context
		}
	}
	return nil
}

func (f *frames) isOwn(id runtime.ExecutionContextID) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.find(id) != nil
}

// claimForGame reports whether a message from a context is the game's.
func (f *frames) claimForGame(id runtime.ExecutionContextID) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.game == nil {
		f.game = f.find(id)
	}
	return f.game != nil && f.game.ID == id
}

func (f *frames) isGames(uniqueID string) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.game != nil && f.game.UniqueID == uniqueID
}

// gameContext returns 0 until the game has started.
func (f *frames) gameContext() runtime.ExecutionContextID {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.game == nil {
		return 0
	}
	return f.game.ID
}
