// Package assets has what the naming of sprites and of sounds share: where a game's files are, and
// the rules by which a name fits a state path or a file.
package assets

import (
	"path"
	"strings"
)

// separators makes every boundary between a path's segments a dot.
var separators = strings.NewReplacer(`["`, ".", `"]`, "", "[", ".", "]", "")

// HasSegments reports whether a name is whole segments of a state path.
func HasSegments(text, name string) bool {
	return strings.Contains("."+separators.Replace(text)+".", "."+separators.Replace(name)+".")
}

// IsFileNamed reports whether a name is the end of a file's path, with or without its extension.
func IsFileNamed(file, name string) bool {
	stem := strings.TrimSuffix(file, path.Ext(file))
	return strings.HasSuffix("/"+file, "/"+name) || strings.HasSuffix("/"+stem, "/"+name)
}

// ContainsFold reports whether a name is any part of a text, in any case.
func ContainsFold(text, name string) bool {
	return strings.Contains(strings.ToLower(text), strings.ToLower(name))
}
