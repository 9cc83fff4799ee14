// Package golden checks a picture against one on file.
//
// A golden is a PNG. Its tEXt chunk "ebipilot" has JSON with the format's version
// and the renderer that drew it. A PNG without that, as an optimiser or an editor
// leaves it, is a golden too.
package golden

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/picture"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	keyword       = "ebipilot"
	formatVersion = 1
	updateHint    = "--update or EBIPILOT_UPDATE=1"
)

type stamp struct {
	Version  int    `json:"version"`
	Renderer string `json:"renderer,omitempty"`
}

// Check compares a screen with the golden that p names, or updates that. The
// renderer may be empty. Every error is an *rpc.Error.
func Check(p rpc.Golden, screen *image.RGBA, renderer string) (r rpc.GoldenResult, err error) {
	rules := RulesOf(p)
	actual, err := picture.Crop(screen, rules.Region)
	if err != nil {
		return r, rpc.AsError(err, rpc.KindRefused)
	}
	actual = picture.AsStored(actual)
	if r.Path, err = filepath.Abs(disk.GoldenPath(cmp.Or(p.Dir, disk.GoldensDir), p.Name)); err != nil {
		return r, rpc.AsError(err, rpc.KindIO)
	}

	failure := &rpc.Error{Kind: rpc.KindExpectation, Difference: &rpc.Difference{Region: rules.regionOf(actual)}}
	expected, madeBy, err := read(r.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		failure.Message = fmt.Sprintf("golden %q is missing: there is no %s; %s writes it", p.Name, r.Path, updateHint)
	case errors.Is(err, errNotPNG) && p.Update:
	case err != nil:
		return r, rpc.AsError(err, rpc.KindIO)
	default:
		verdict := rules.Judge(expected, actual)
		if verdict.Passes {
			r.Pixels = verdict.Pixels
			return r, nil // An update too leaves it alone, so that only real changes are committed.
		}
		failure.Difference = &verdict.Difference
		failure.Message = fmt.Sprintf("golden %q does not match: %s", p.Name, verdict.Text)
		if madeBy != renderer && madeBy != "" && renderer != "" {
			failure.Message += fmt.Sprintf("\nThe golden was rendered by %s and this by %s, and renderers differ in details.", madeBy, renderer)
		}
		failure.Message += "\nIf the change is meant, " + updateHint + " accepts it."
	}
	if p.Update {
		r.Updated = true
		return r, write(r.Path, actual, renderer)
	}
	failure.Difference.Golden = r.Path
	leave(failure, filepath.Join(cmp.Or(p.Results, disk.ResultsDir), p.Name), rules, expected, actual, renderer)
	return r, failure
}

// readFile refuses what is too large for any picture, or has no end.
func readFile(path string) ([]byte, error) {
	const limit = 5 * picture.MaxPixels
	switch info, err := os.Stat(path); {
	case err != nil:
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file", path)
	case info.Size() > limit:
		return nil, fmt.Errorf("%s is over the limit of %d MiB for a picture", path, limit>>20)
	}
	return os.ReadFile(path)
}

var errNotPNG = errors.New("is not a PNG that can be read")

func read(path string) (_ *image.RGBA, renderer string, err error) {
	data, err := readFile(path)
	if err != nil {
		return nil, "", err
	}
	var s stamp
	if text, ok := picture.Text(data, keyword); ok && json.Unmarshal([]byte(text), &s) == nil && s.Version > formatVersion {
		return nil, "", fmt.Errorf("%s is a golden of version %d, and this ebipilot reads version %d; it needs a later ebipilot", path, s.Version, formatVersion)
	}
	p, err := picture.Decode(data)
	switch {
	case bytes.HasPrefix(data, []byte("version https://git-lfs")):
		return nil, "", fmt.Errorf(`%s is a pointer of Git LFS, not the picture; "git lfs pull" fetches it`, path)
	case err != nil:
		return nil, "", fmt.Errorf("%s %w (%w); %s replaces it", path, errNotPNG, err, updateHint)
	}
	return p, s.Renderer, nil
}

// Read returns the picture in a golden, or in any other PNG.
func Read(path string) (*image.RGBA, error) {
	data, err := readFile(path)
	if err != nil {
		return nil, err
	}
	p, err := picture.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s %w: %w", path, errNotPNG, err)
	}
	return p, nil
}

func write(path string, p *image.RGBA, renderer string) error {
	data, err := picture.EncodeSmall(p)
	if err == nil {
		text, _ := json.Marshal(stamp{formatVersion, renderer}) // A number and a string always encode.
		err = disk.WriteAtomic(path, picture.WithText(data, keyword, string(text)), 0o644)
	}
	if err != nil {
		return rpc.AsError(err, rpc.KindIO)
	}
	return nil
}

// leave writes the pictures of a failure, and names them in it. The actual one
// can be copied over the golden. expected may be nil.
func leave(failure *rpc.Error, stem string, rules Rules, expected, actual *image.RGBA, renderer string) {
	put := func(name string, p *image.RGBA, renderer string) string {
		path, err := filepath.Abs(stem + "." + name + ".png")
		if err == nil {
			err = write(path, p, renderer)
		}
		if err != nil {
			failure.Message += "\n" + err.Error() // The mismatch is still what matters.
			return ""
		}
		failure.Message += fmt.Sprintf("\n  %-9s %s", name+":", path)
		return path
	}
	d := failure.Difference
	if expected != nil {
		d.Expected = put("expected", expected, "")
	}
	d.Actual = put("actual", actual, renderer)
	if expected != nil {
		if shown, err := rules.Show(expected, actual); err == nil {
			d.Diff = put("diff", shown, "")
		}
	}
}
