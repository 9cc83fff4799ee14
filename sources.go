//go:build !release && !js

package ebipilot

import (
	"embed"

	"github.com/ebipilot/ebipilot/internal/protocol"
)

// sources is the code that is linked into games. The command writes it out for
// a game that does not require this module. It is embedded here because only
// the root package can reach all of these folders.
//
//go:embed LICENSE ebipilot.go inputmode/*.go rpc/*.go rpc/agent/*.go internal/protocol/*.go
//go:embed internal/protocol/*/*.go internal/game/*/*.go internal/game/*/*.s
var sources embed.FS

func init() { protocol.EmbeddedSources = sources }
