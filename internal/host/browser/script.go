package browser

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"os"

	"github.com/ebipilot/ebipilot/internal/protocol/bridge"
)

// binding is the name of the function by which a page sends a message.
const binding = "ebipilotSend"

//go:embed page.js
var pageSource string

// scriptSettings is what page.js is given.
type scriptSettings struct {
	Binding  string            `json:"binding"`
	Global   string            `json:"global"`
	Args     []string          `json:"args"`
	Env      map[string]string `json:"env"`
	Headless bool              `json:"headless"`

	// These are the names of the notices that the script sends.
	Alive       bridge.Notice[bridge.Nothing] `json:"alive"`
	Exited      bridge.Notice[int]            `json:"exited"`
	ContextLost bridge.Notice[bridge.Nothing] `json:"contextLost"`
}

// pageScript returns what runs in each frame of the game's own site, before any script of the page's.
func pageScript(o Options) (string, error) {
	loader, err := os.ReadFile(o.Loader)
	if err != nil {
		return "", fmt.Errorf("cannot read Go's loader for wasm: %w", err)
	}
	settings, err := json.Marshal(scriptSettings{
		Binding:     binding,
		Global:      bridge.Global,
		Args:        append([]string{}, o.Args...),
		Env:         o.Env,
		Headless:    o.Config.Headless,
		Alive:       bridge.Alive,
		Exited:      bridge.Exited,
		ContextLost: bridge.ContextLost,
	})
	const format = "if (globalThis.origin === %q) {\n%s\n;((settings) => {\n%s\n})(%s);\n}"
	return fmt.Sprintf(format, origin, loader, pageSource, settings), err
}
