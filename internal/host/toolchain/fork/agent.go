package fork

import (
	"errors"
	"fmt"
	"strings"

	_ "github.com/ebipilot/ebipilot" // Importing it fills protocol.EmbeddedSources.
	"github.com/ebipilot/ebipilot/internal/protocol"
)

// AgentDir is the folder of a fork that holds the agent's module.
const AgentDir = "ebipilot"

// AgentGoVersion is the go line of the agent's module. It is that of the oldest
// engine supported, so that linking the agent in never raises a game's go line.
const AgentGoVersion = "1.22"

// Agent returns the in-game packages as a module with no requirements.
func Agent() (Files, error) {
	if protocol.EmbeddedSources == nil {
		return nil, errors.New(`this program was built with the "release" tag, which leaves out the code that games need`)
	}
	files, err := readTree(protocol.EmbeddedSources, ".")
	if err != nil {
		return nil, err
	}
	for name := range files {
		if strings.HasSuffix(name, "_test.go") {
			delete(files, name)
		}
	}
	files["go.mod"] = fmt.Appendf(nil, "module %s\n\ngo %s\n", protocol.Module, AgentGoVersion)
	return files, nil
}
