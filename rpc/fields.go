package rpc

import (
	"fmt"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/expr"
)

// This file checks and prepares the kinds of field that several verbs have.

// maxZoom is the largest scale of a picture.
const maxZoom = 256

// checkPaths checks the syntax of the state paths in a field.
func checkPaths(field string, paths ...string) error {
	for _, path := range paths {
		if _, err := expr.ParsePath(path); err != nil {
			return catalog.InField(field, err)
		}
	}
	return nil
}

// checkRootedPath checks the field "path" of a verb that can also name an exporter to start
// from.
func checkRootedPath(exporter, path string) error {
	if exporter != "" && strings.HasPrefix(path, "@") {
		return catalog.Errorf("path", "name and the path %q each pick an exporter; give one", path)
	}
	return checkPaths("path", path)
}

// checkCondition checks the syntax of the field "condition".
func checkCondition(text string) error {
	_, err := expr.ParseCondition(text)
	return catalog.InField("condition", err)
}

// checkScale checks the field "scale", in which 0 means that it is absent.
func checkScale(scale float64) error {
	if scale < 0 || scale > maxZoom {
		return catalog.Errorf("scale", "scale must be above 0 and at most %d, but is %v", maxZoom, scale)
	}
	return nil
}

// checkRects refuses an empty region or mask. Only a Go caller can give one, as UnmarshalJSON
// refuses it, and an empty region would otherwise mean the whole screen.
func checkRects(region *Rect, masks ...Rect) error {
	var rects []Rect
	if region != nil {
		rects = append(rects, *region)
	}
	rects = append(rects, masks...)
	for _, r := range rects {
		if r.Width < 1 || r.Height < 1 {
			return fmt.Errorf("the region %v is empty", r)
		}
	}
	return nil
}

// makeAbsolute resolves a path against the caller's working folder, since the game's may be
// another. It leaves an empty path empty. It leaves any path alone in a browser, which has no
// working folder, and does not know what is absolute on its owner's system.
func makeAbsolute(path *string) error {
	if *path == "" || runtime.GOOS == "js" {
		return nil
	}
	absolute, err := filepath.Abs(*path)
	if err != nil {
		return err
	}
	*path = absolute
	return nil
}

// preparePicture is makeAbsolute for the output of a picture. An output that ends with a
// separator asks for the default name in that folder, and an empty one for the default name
// in the caller's folder, unless the picture is wanted only as base64.
func preparePicture(output *string, base64 bool) error {
	if *output == "" && base64 {
		return nil
	}
	absolute, err := filepath.Abs(*output)
	if err != nil {
		return err
	}
	if *output == "" || strings.HasSuffix(filepath.ToSlash(*output), "/") {
		absolute += string(filepath.Separator)
	}
	*output = absolute
	return nil
}
