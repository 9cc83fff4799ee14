package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"

	"github.com/ebipilot/ebipilot/internal/protocol/launch"
	"github.com/ebipilot/ebipilot/rpc"
)

// A desktop's page and screen have the sizes of a headless native game's window and monitor.
var (
	desktopPage   = rpc.Size{Width: 640, Height: 480}
	desktopScreen = rpc.Size{Width: 1920, Height: 1080}
)

const (
	phoneFingers = 5
	// phoneAgent is what Chrome for Android says on every phone. It takes the browser's major version.
	phoneAgent = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) " +
		"Chrome/%s.0.0.0 Mobile Safari/537.36"
)

func (c *chrome) isPhone() bool { return c.config.Device == launch.Phone }

// emulate makes the tab the device that the launch options ask for.
func (c *chrome) emulate(ctx context.Context) error {
	size := desktopPage
	var errs []error
	if c.isPhone() {
		size = launch.PhoneScreen
		touch := emulation.SetTouchEmulationEnabledParams{Enabled: true, MaxTouchPoints: phoneFingers}
		errs = append(errs,
			send(ctx, c.target, emulation.SetTouchEmulationEnabled, touch),
			send(ctx, c.target, emulation.SetUserAgentOverride, phoneIdentity(c.product)))
	}
	if c.config.Headless {
		focus := emulation.SetFocusEmulationEnabledParams{Enabled: true}
		errs = append(errs, send(ctx, c.target, emulation.SetFocusEmulationEnabled, focus))
	}
	if zone := c.config.Zone; zone != "" {
		override := emulation.SetTimezoneOverrideParams{TimezoneID: zone}
		errs = append(errs, send(ctx, c.target, emulation.SetTimezoneOverride, override))
	}
	return errors.Join(append(errs, c.resize(ctx, cmp.Or(c.config.Size, size)))...)
}

// phoneIdentity takes a browser's name and version, such as "Chrome/140.0.7339.80".
func phoneIdentity(product string) emulation.SetUserAgentOverrideParams {
	_, version, _ := strings.Cut(product, "/")
	major, _, _ := strings.Cut(version, ".")
	return emulation.SetUserAgentOverrideParams{
		UserAgent: fmt.Sprintf(phoneAgent, major),
		Platform:  "Linux armv81",
		UserAgentMetadata: &emulation.UserAgentMetadata{
			Brands:   []*emulation.UserAgentBrandVersion{{Brand: "Chromium", Version: major}},
			Platform: "Android",
			Mobile:   true,
		},
	}
}

// resize gives the page a size. A phone's screen has that size too, so that it can be turned.
func (c *chrome) resize(ctx context.Context, size rpc.Size) error {
	switch {
	case c.isPhone():
		return send(ctx, c.target, emulation.SetDeviceMetricsOverride, phoneMetrics(size))
	case c.config.Headless:
		return send(ctx, c.target, emulation.SetDeviceMetricsOverride, metrics(size, desktopScreen))
	}
	// A person's page must go on following its window.
	window, err := cdp.Call(ctx, c.target, cdpbrowser.GetWindowForTarget, cdpbrowser.GetWindowForTargetParams{})
	if err != nil {
		return err
	}
	return send(ctx, c.browser, cdpbrowser.SetContentsSize, cdpbrowser.SetContentsSizeParams{
		WindowID: window.WindowID,
		Width:    int64(size.Width),
		Height:   int64(size.Height),
	})
}

func metrics(page, screen rpc.Size) emulation.SetDeviceMetricsOverrideParams {
	return emulation.SetDeviceMetricsOverrideParams{
		Width:             int64(page.Width),
		Height:            int64(page.Height),
		ScreenWidth:       int64(screen.Width),
		ScreenHeight:      int64(screen.Height),
		DeviceScaleFactor: 1,
	}
}

func phoneMetrics(size rpc.Size) emulation.SetDeviceMetricsOverrideParams {
	const quarterTurn = 90
	m := metrics(size, size)
	m.Mobile = true
	m.DeviceScaleFactor = launch.PhoneScale
	m.ScreenOrientation = &emulation.ScreenOrientation{Type: emulation.ScreenOrientationTypePortraitPrimary}
	if size.Width > size.Height {
		m.ScreenOrientation.Type = emulation.ScreenOrientationTypeLandscapePrimary
		m.ScreenOrientation.Angle = quarterTurn
	}
	return m
}
