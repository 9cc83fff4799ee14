package web

import (
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/launch"
)

func TestTheLaunchFormOverridesTheConfigFile(t *testing.T) {
	configs := []launch.Options{{}, {Sandbox: true, Browser: true, Device: launch.Phone}}
	forms := []launchParams{{}, {Sandbox: true, Browser: true, Device: launch.Phone}, {Browser: true, Device: "desktop"}}
	for _, config := range configs {
		for _, form := range forms {
			got := launch.Merge(config, form.options().Options)
			if got.Sandbox != form.Sandbox || got.Browser != form.Browser || got.Device != form.Device {
				t.Errorf("%+v over %+v gave %+v", form, config, got)
			}
		}
	}
}
