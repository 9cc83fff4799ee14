package script

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/ebipilot/ebipilot/rpc"
)

// platform is what a recording was made with.
type platform struct {
	OS     string `json:"os,omitempty"`
	Arch   string `json:"arch,omitempty"`
	Engine string `json:"engine,omitempty"`
	Go     string `json:"go,omitempty"`
}

// recordedBlock reads a script's "recorded".
func (p *parser) recordedBlock(block hujson.Value) platform {
	fields := p.fields(block, "recorded", "os", "arch", "engine", "go")
	text := func(name string) string {
		var s string
		if value, ok := fields.values[name]; ok {
			p.decode(value, name, "a string", &s)
		}
		return s
	}
	return platform{OS: text("os"), Arch: text("arch"), Engine: text("engine"), Go: text("go")}
}

// caveat says how a game differs from the one that a recording was made on, if it does.
func (recorded platform) caveat(ctx context.Context, game Game) string {
	if recorded == (platform{}) {
		return ""
	}
	// If the game does not answer, the first step will say why.
	var status rpc.StatusResult
	result, _ := game.Do(ctx, rpc.Status{})
	_ = json.Unmarshal(result, &status)

	var then, now []string
	compare := func(label, was, is string) {
		if was != is && was != "" && is != "" {
			then = append(then, label+was)
			now = append(now, label+is)
		}
	}
	compare("", recorded.OS, status.OS)
	compare("", recorded.Arch, status.Arch)
	compare("Ebitengine ", recorded.Engine, status.Engine)
	compare("", recorded.Go, status.Go)
	if then == nil {
		return ""
	}
	return fmt.Sprintf("this was recorded on %s and is played on %s, so the game may go otherwise",
		strings.Join(then, ", "), strings.Join(now, ", "))
}
