// Package patches carries the engine patch sets inside the command and the
// testkit. It has no API; docs/contributing/patches.md explains the folder.
package patches

import (
	"embed"

	"github.com/ebipilot/ebipilot/internal/protocol"
)

//go:embed all:clipboard all:common all:etxt all:optional all:v2.*
var files embed.FS

func init() { protocol.EmbeddedPatches = files }
