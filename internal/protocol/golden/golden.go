// Package golden checks a picture, or some lines of text, against a file.
//
// A golden of a picture is a PNG. Its tEXt chunk "ebipilot" has JSON with the format's version
// and the picture's Origin. A PNG without that chunk, as an optimiser or an editor
// leaves it, is a golden too.
//
// NAME.png is shared by all renderers, except those that have a NAME@RENDERER.png of their own.
//
// A golden of text or state is UTF-8. Its first line has the format's version.
//
// A check that fails leaves a Pending in its results folder.
package golden

import (
	"cmp"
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

// updateHint names, in a message, the ways to have a golden written.
const updateHint = "--update or EBIPILOT_UPDATE=1"

// Check compares a screen with the golden that p names. With p.Update, it writes a golden
// that is missing, damaged or different instead of failing. Every error is an *rpc.Error.
func Check(p rpc.Golden, screen *image.RGBA, origin Origin) (rpc.GoldenResult, error) {
	cropped, err := picture.Crop(screen, p.Region.Bounds())
	if err != nil {
		return rpc.GoldenResult{}, rpc.AsError(err, rpc.KindRefused)
	}
	path, err := PathOf(p)
	if err != nil {
		return rpc.GoldenResult{}, rpc.AsError(err, rpc.KindIO)
	}
	forgetPending(p, path)
	return newChecker(p, path, rendering{picture: picture.AsStored(cropped), origin: origin}).run()
}

// KindOf returns the kind of golden that p asks for.
func KindOf(p rpc.Golden) disk.GoldenKind { return disk.GoldenKindOf(p.Text, p.State) }

// PathOf returns the absolute path of the golden that p names. For a picture, that is the one that renderers share.
func PathOf(p rpc.Golden) (string, error) {
	return filepath.Abs(disk.GoldenPath(cmp.Or(p.Dir, disk.GoldensDir), p.Name, KindOf(p)))
}

// checker is one call of Check.
type checker struct {
	params rpc.Golden
	rules  Rules
	// path is the absolute path of the golden, which is sharedPath unless there is a file at ownPath.
	path, sharedPath string
	// ownPath is where this renderer's own golden is, or would be. It is empty if the renderer is not known.
	ownPath string
	// actual is the part of the screen that is compared.
	actual rendering
}

func newChecker(p rpc.Golden, shared string, actual rendering) checker {
	c := checker{
		params:     p,
		rules:      RulesOf(p),
		path:       shared,
		sharedPath: shared,
		ownPath:    ownPath(shared, actual.origin.Renderer),
		actual:     actual,
	}
	if _, err := os.Stat(c.ownPath); err == nil {
		c.path = c.ownPath
	}
	return c
}

func (c checker) run() (rpc.GoldenResult, error) {
	result := rpc.GoldenResult{Path: c.path}
	expected, err := readGolden(c.path)
	missing := errors.Is(err, fs.ErrNotExist)
	damaged := errors.Is(err, errNotPNG)
	switch {
	case c.params.Update && (missing || damaged):
		return c.update(c.path)
	case missing:
		return result, c.missingError()
	case err != nil:
		return result, rpc.AsError(err, rpc.KindIO)
	}

	verdict := c.rules.Judge(expected.picture, c.actual.picture)
	switch {
	case verdict.Passes:
		// Even an update leaves a golden that passes alone, so that only real changes are committed.
		result.Pixels = verdict.Pixels
		return result, nil
	case c.params.Update:
		return c.update(c.pathToUpdate(expected.origin))
	}
	return result, c.mismatchError(expected, verdict)
}

// pathToUpdate returns the file that is to replace a golden of some origin.
func (c checker) pathToUpdate(expected Origin) string {
	if c.params.PerRenderer && c.needsOwn(expected) {
		return c.ownPath
	}
	return c.path
}

func (c checker) update(path string) (rpc.GoldenResult, error) {
	err := writeGolden(path, c.actual)
	return rpc.GoldenResult{Path: path, Updated: true}, err
}

func missingError(p rpc.Golden, path string) *rpc.Error {
	return rpc.Errorf(rpc.KindExpectation, "golden %q is missing: there is no %s\n%s", p.Name, path, acceptHint(p))
}

// missingError saves the actual picture, and returns the error for a golden that does not exist.
func (c checker) missingError() *rpc.Error {
	failure := missingError(c.params, c.path)
	failure.Difference = &rpc.Difference{Region: c.rules.regionOf(c.actual.picture), Golden: c.path}
	failure.Difference.Actual = c.saveEvidence(failure, "actual", c.actual)
	c.savePending(failure, "")
	return failure
}

// mismatchError saves both pictures and their difference, and returns the error that lists them.
func (c checker) mismatchError(expected rendering, verdict Verdict) *rpc.Error {
	failure := rpc.Errorf(rpc.KindExpectation, "golden %q does not match: %s", c.params.Name, verdict.Text)
	failure.Message += c.rendererNote(expected, verdict)
	failure.Message += streamNote(expected.origin.Stream, c.actual.origin.Stream)
	failure.Message += "\n" + acceptHint(c.params)

	difference := verdict.Difference
	difference.Golden = c.path
	difference.Expected = c.saveEvidence(failure, "expected", rendering{picture: expected.picture})
	// The actual picture names its origin, so that it can be copied over the golden.
	difference.Actual = c.saveEvidence(failure, "actual", c.actual)
	if diff, err := c.rules.Show(expected.picture, c.actual.picture); err == nil {
		difference.Diff = c.saveEvidence(failure, "diff", rendering{picture: diff})
	}
	failure.Difference = &difference
	c.savePending(failure, digestOfPicture(expected.picture))
	return failure
}

// savePending is the function savePending for a picture.
func (c checker) savePending(failure *rpc.Error, expected string) {
	// A picture that cannot be encoded has already failed as evidence, which the message says.
	if actual, err := encodeGolden(c.actual); err == nil {
		savePending(failure, c.params, c.sharedPath, expected, actual)
	}
}

// saveEvidence is the function saveEvidence for a picture, whose file is NAME.ROLE.png.
func (c checker) saveEvidence(failure *rpc.Error, role string, evidence rendering) string {
	write := func(path string) error { return writeGolden(path, evidence) }
	return saveEvidence(failure, c.params, role, "."+role+".png", write)
}

// saveEvidence has write make a file in the results folder, adds a line about it to failure, and returns
// its path. The file has the golden's name and a suffix. If the write fails, the line says so and the
// path is empty, because the failed check is still what matters.
func saveEvidence(failure *rpc.Error, p rpc.Golden, role, suffix string, write func(path string) error) string {
	path, err := filepath.Abs(filepath.Join(resultsOf(p), p.Name) + suffix)
	if err == nil {
		err = write(path)
	}
	if err != nil {
		failure.Message += "\n" + err.Error()
		return ""
	}
	failure.Message += fmt.Sprintf("\n  %-9s %s", role+":", path)
	return path
}
