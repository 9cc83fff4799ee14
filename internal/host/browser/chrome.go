package browser

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/ebipilot/ebipilot/internal/host/osproc"
	"github.com/ebipilot/ebipilot/internal/protocol/bridge"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
)

// CloseTimeout is how long a browser has to write what it stores and end, before it is killed.
const CloseTimeout = 20 * time.Second

// chrome is a running browser with one tab.
type chrome struct {
	config handoff.Config
	// ctx is chromedp's for the tab. It ends if the browser does.
	ctx context.Context
	// release kills the browser if it is still there, and waits for it.
	release func()
	target  *chromedp.Target
	browser *chromedp.Browser
	pid     int
	// product is the browser's name and version.
	product string
}

// startChrome returns once the browser shows a blank page. ctx is only for the start.
func startChrome(ctx context.Context, o Options) (*chrome, error) {
	allocator, release := chromedp.NewExecAllocator(context.Background(), chromeOptions(o)...)
	// chromedp would print to this process's output, which may be MCP's channel.
	silence := func(string, ...any) {}
	tab, closeTab := chromedp.NewContext(allocator, chromedp.WithLogf(silence), chromedp.WithErrorf(silence))
	c := &chrome{config: o.Config, ctx: tab}
	c.release = func() {
		closeTab()
		release()
	}
	stopWatching := context.AfterFunc(ctx, closeTab)
	version, err := chromedp.Call(tab, cdpbrowser.GetVersion, cdp.Empty{})
	stopWatching()
	if err != nil {
		c.release()
		return nil, fmt.Errorf("the browser %s does not start: %w", o.Executable, err)
	}
	c.target = chromedp.FromContext(tab).Target
	c.browser = chromedp.FromContext(tab).Browser
	c.pid = c.browser.Process().Pid
	c.product = version.Product
	return c, nil
}

// chromeOptions leaves DevTools on a pipe. A port would be open to every user, and a browser
// ends when its pipe does, however its owner has ended.
func chromeOptions(o Options) []chromedp.ExecAllocatorOption {
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(o.Executable),
		chromedp.UserDataDir(o.Profile),
		// Ctrl-C is for the owner, which then ends the game in good order.
		chromedp.ModifyCmdFunc(func(cmd *exec.Cmd) { osproc.Detach(cmd) }),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("autoplay-policy", "no-user-gesture-required"),
		// Without this, a machine with no GPU has no WebGL.
		chromedp.Flag("enable-unsafe-swiftshader", true),
	)
	switch {
	case !o.Config.Headless:
		return append(options, chromedp.VisibleWindow, chromedp.Flag("start-maximized", false))
	case o.Config.GPU:
		return append(options, chromedp.Flag("enable-gpu", true))
	default:
		// Software gives the same picture on every machine.
		return append(options, chromedp.Flag("use-angle", "swiftshader"))
	}
}

// send runs a command whose result is of no interest.
func send[P, R any](ctx context.Context, session cdp.Session, command cdp.Command[P, R], params P) error {
	_, err := cdp.Call(ctx, session, command, params)
	return err
}

// load opens an address, with a script run before any of the page's own. onEvent gets the
// tab's events in order, and must run no command itself.
func (c *chrome) load(ctx context.Context, address, script string, onEvent func(event any)) error {
	ownSite := []*fetch.RequestPattern{{URLPattern: origin + "/*"}}
	err := errors.Join(
		chromedp.Listen(c.ctx, onEvent),
		// The browser would keep a copy of each response for DevTools.
		send(ctx, c.target, network.Disable, cdp.Empty{}),
		send(ctx, c.target, fetch.Enable, fetch.EnableParams{Patterns: ownSite}),
		send(ctx, c.target, runtime.AddBinding, runtime.AddBindingParams{Name: binding}),
		send(ctx, c.target, page.AddScriptToEvaluateOnNewDocument,
			page.AddScriptToEvaluateOnNewDocumentParams{Source: script}),
		c.emulate(ctx),
	)
	if err != nil {
		return fmt.Errorf("%s cannot be set up: %w", c.product, err)
	}
	result, err := cdp.Call(ctx, c.target, page.Navigate, page.NavigateParams{URL: address})
	if err == nil && result.ErrorText != "" {
		err = fmt.Errorf("%s cannot load the page: %s", c.product, result.ErrorText)
	}
	return err
}

// deliver gives the page's script a message, which is a string in JSON.
func (c *chrome) deliver(ctx context.Context, to runtime.ExecutionContextID, argument []byte) error {
	return send(ctx, c.target, runtime.CallFunctionOn, runtime.CallFunctionOnParams{
		FunctionDeclaration: "(text) => " + bridge.Global + ".deliver(text)",
		Arguments:           []*runtime.CallArgument{{Value: argument}},
		ExecutionContextID:  to,
	})
}

// close lets the browser end by itself, since it writes what a page has stored only now and then.
func (c *chrome) close() {
	const scriptTimeout = time.Second
	closing, cancel := context.WithTimeout(c.ctx, CloseTimeout)
	defer cancel()
	// A game that saves as its page goes must not get to. A page that has crashed gives no answer.
	disabling, stop := context.WithTimeout(closing, scriptTimeout)
	defer stop()
	_ = send(disabling, c.target, emulation.SetScriptExecutionDisabled,
		emulation.SetScriptExecutionDisabledParams{Value: true})
	// If this fails, the browser is killed.
	_ = chromedp.Cancel(closing)
	c.release()
}
