package cli

import (
	"runtime/debug"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol"
)

func TestVersionNamesTheBuild(t *testing.T) {
	const pseudo = "v0.0.0-20260102030405-0123456789ab"
	edited := []debug.BuildSetting{
		{Key: "vcs.revision", Value: "0123456789abcdef"},
		{Key: "vcs.modified", Value: "true"},
	}
	for want, info := range map[string]debug.BuildInfo{
		"1.2.3":                                  {Main: debug.Module{Version: "v1.2.3"}},
		"1.2.3+dirty":                            {Main: debug.Module{Version: "v1.2.3+dirty"}, Settings: edited},
		protocol.Release + "+0123456789ab":       {Main: debug.Module{Version: pseudo}},
		protocol.Release + "+0123456789ab.dirty": {Main: debug.Module{Version: pseudo + "+dirty"}, Settings: edited},
		protocol.Release + "+unknown":            {Main: debug.Module{Version: "(devel)"}},
	} {
		if got := buildOf(&info).Version; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
