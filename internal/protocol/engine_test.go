package protocol

import (
	"runtime/debug"
	"testing"
)

func TestEngineVersionIsThatOfTheFork(t *testing.T) {
	wantByFolder := map[string]string{
		"/cache/engine/v2.8.8-0123456789abcdef":            "v2.8.8",
		`C:\cache\engine\v2.11.0-alpha.1-0123456789abcdef`: "v2.11.0-alpha.1",
		"./third_party/ebiten":                             "v2.6.7",
		"../v2.9.9-mine":                                   "v2.6.7",
	}
	for folder, want := range wantByFolder {
		engine := &debug.Module{Path: EngineModule, Version: "v2.6.7", Replace: &debug.Module{Path: folder}}
		if got := EngineVersion(&debug.BuildInfo{Deps: []*debug.Module{engine}}); got != want {
			t.Errorf("from %s got %q, want %q", folder, got, want)
		}
	}
	if got := EngineVersion(&debug.BuildInfo{}); got != "" {
		t.Errorf("a program with no engine has %q", got)
	}
}
