package starter

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tailscale/hujson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	serverEntry = `"ebipilot": {"type": "stdio", "command": "ebipilot", "args": ["mcp"]}`
	newMCPJSON  = "{\n  \"mcpServers\": {\n    " + serverEntry + "\n  }\n}\n"
)

// addServer returns a .mcp.json that has the server. It only ever inserts text, so the user's comments
// and layout stay, and it leaves alone an entry of that name. An error reads on from the file's name.
func addServer(old []byte) ([]byte, error) {
	text := withoutBOM(old)
	if len(bytes.TrimSpace(text)) == 0 {
		return []byte(newMCPJSON), nil
	}
	root, err := hujson.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("is not JSON (%s)", strings.TrimPrefix(err.Error(), "hujson: "))
	}
	parent := root.Find("/mcpServers")
	member := serverEntry
	if parent == nil {
		parent = &root
		member = `"mcpServers": {` + serverEntry + `}`
	}
	object, ok := parent.Value.(*hujson.Object)
	if !ok {
		return nil, errors.New(`must be an object, and so must its "mcpServers"`)
	}
	if root.Find("/mcpServers/ebipilot") != nil {
		return old, nil
	}
	// The new member goes first, with the indentation of the member that was first.
	if len(object.Members) > 0 {
		member = trailingSpace(string(object.Members[0].Name.BeforeExtra)) + member + ","
	}
	bomSize := len(old) - len(text)
	afterBrace := bomSize + parent.StartOffset + 1
	return slices.Concat(old[:afterBrace], []byte(member), old[afterBrace:]), nil
}

// withoutBOM returns UTF-8 text without its byte order mark. It does not decode UTF-16, whose mark is
// not valid UTF-8: addServer inserts UTF-8 into the file's own bytes, so such a file must fail to parse.
func withoutBOM(data []byte) []byte {
	if first, _ := utf8.DecodeRune(data); first == utf8.RuneError {
		return data
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // Only decoding can fail.
	return text
}

func trailingSpace(text string) string {
	trimmed := strings.TrimRight(text, " \t\r\n")
	return text[len(trimmed):]
}
