package starter

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

const serverEntry = `"ebipilot": {"type": "stdio", "command": "ebipilot", "args": ["mcp"]}`

// addServer returns a .mcp.json that has the server. It only ever inserts text,
// and leaves alone an entry of that name.
func addServer(old []byte) ([]byte, error) {
	text := bytes.TrimPrefix(old, []byte("\ufeff"))
	if len(bytes.TrimSpace(text)) == 0 {
		return []byte("{\n  \"mcpServers\": {\n    " + serverEntry + "\n  }\n}\n"), nil
	}
	root, err := hujson.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("is not JSON (%s)", strings.TrimPrefix(err.Error(), "hujson: "))
	}
	into, member := &root, `"mcpServers": {`+serverEntry+`}`
	if servers := root.Find("/mcpServers"); servers != nil {
		into, member = servers, serverEntry
	}
	object, ok := into.Value.(*hujson.Object)
	switch {
	case !ok:
		return nil, errors.New(`must be an object, and so must its "mcpServers"`)
	case root.Find("/mcpServers/ebipilot") != nil:
		return old, nil
	case len(object.Members) > 0:
		// It goes first, indented as the one that was.
		space := string(object.Members[0].Name.BeforeExtra)
		space = space[len(strings.TrimRight(space, " \t\r\n")):]
		member = space + member + ","
	}
	at := len(old) - len(text) + into.StartOffset + 1
	return slices.Concat(old[:at], []byte(member), old[at:]), nil
}
