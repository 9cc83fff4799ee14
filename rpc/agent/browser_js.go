package agent

import (
	"syscall/js"

	"github.com/ebipilot/ebipilot/internal/game/page"
)

// WatchContext has the game end if the browser takes the engine's WebGL context away.
func WatchContext(gl js.Value) { page.WatchContext(gl) }
