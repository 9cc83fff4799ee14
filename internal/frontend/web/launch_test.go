package web

import (
	"fmt"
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

func TestAnEmptyFieldKeepsTheConfigFilesSetting(t *testing.T) {
	config := launch.Options{Target: "./old", Args: []string{"-old"}, Engine: "v2.8"}
	filled := gameParams{Target: "./new", Args: []string{"-new"}, Engine: "v2.9"}
	forms := map[string]gameParams{"./old [-old] v2.8": {Args: []string{}}, "./new [-new] v2.9": filled}
	for want, form := range forms {
		merged := launch.Merge(config, form.options().Options)
		if got := fmt.Sprintf("%s %s %s", merged.Target, merged.Args, merged.Engine); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
