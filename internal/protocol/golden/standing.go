package golden

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/rpc"
)

// linesInSummary is how many of the lines that differ a Standing has.
const linesInSummary = 6

// Standing is how a Pending compares with the golden that is on file now.
type Standing struct {
	// Path is the file that an update would write, which may be a renderer's own.
	Path string
	// Matches is set if the check would pass now.
	Matches bool
	// Changed is set if the golden is not the one that the check read.
	Changed bool
	// Unmarked is set if Path is a PNG that does not say that it is a golden.
	Unmarked bool
	// Summary says what differs.
	Summary string
}

const summaryOfMissing = "it is new"

// Against compares p with a golden, given the absolute path of the one that renderers share. It writes nothing.
func (p Pending) Against(shared string) (Standing, error) {
	if p.Kind != disk.PictureGolden {
		return p.againstLines(shared)
	}
	actual, err := parseGolden("its picture", p.Actual)
	if err != nil {
		return Standing{}, err
	}
	c := newChecker(p.params(), shared, actual)
	expected, err := readGolden(c.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Standing{Path: c.path, Changed: p.Expected != "", Summary: summaryOfMissing}, nil
	case errors.Is(err, errNotPNG):
		return Standing{Path: c.path, Changed: true, Summary: "it is damaged"}, nil
	case err != nil:
		return Standing{}, err
	}
	verdict := c.rules.Judge(expected.picture, actual.picture)
	standing := Standing{
		Path:    c.path,
		Matches: verdict.Passes,
		Changed: p.Expected != digestOfPicture(expected.picture),
		Summary: verdict.Text,
	}
	if !verdict.Passes {
		standing.Path = c.pathToUpdate(expected.origin)
	}
	if standing.Path == c.path {
		standing.Unmarked = !expected.marked
		standing.Summary += replacedRendererNote(expected.origin, actual.origin)
	}
	return standing, nil
}

// replacedRendererNote is for a golden that is about to be replaced.
func replacedRendererNote(was, now Origin) string {
	if was.Renderer == "" || now.Renderer == "" || familyOf(was.Renderer) == familyOf(now.Renderer) {
		return ""
	}
	return fmt.Sprintf("\nthe old picture was rendered by %s, and the new one by %s", was.Renderer, now.Renderer)
}

func (p Pending) againstLines(path string) (Standing, error) {
	actual, err := p.lines()
	if err != nil {
		return Standing{}, err
	}
	expected, err := readLines(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Standing{Path: path, Changed: p.Expected != "", Summary: summaryOfMissing}, nil
	}
	if err != nil {
		return Standing{}, err
	}
	changes := compareLines(expected, actual)
	return Standing{
		Path:    path,
		Matches: slices.Equal(expected, actual),
		Changed: p.Expected != digestOfLines(expected),
		Summary: strings.Join(append([]string{changes.summary()}, changes.excerpt(0, linesInSummary)...), "\n"),
	}, nil
}

// AgreesWith reports whether the check that left other would pass with p as its golden.
func (p Pending) AgreesWith(other Pending) bool {
	if p.Kind != disk.PictureGolden {
		return slices.Equal(p.Actual, other.Actual)
	}
	own, ownErr := parseGolden("", p.Actual)
	others, othersErr := parseGolden("", other.Actual)
	return ownErr == nil && othersErr == nil && RulesOf(other.params()).Judge(own.picture, others.picture).Passes
}

// WriteGolden makes a file the golden that p holds. It decodes that first, so it writes nothing but a golden.
func (p Pending) WriteGolden(path string) error {
	if p.Kind != disk.PictureGolden {
		lines, err := p.lines()
		if err != nil {
			return err
		}
		return writeLines(path, lines)
	}
	actual, err := parseGolden("its picture", p.Actual)
	if err != nil {
		return err
	}
	return writeGolden(path, actual)
}

func (p Pending) lines() ([]string, error) {
	lines, err := parseLines(p.Actual)
	if err != nil {
		return nil, errors.New("its lines are damaged, or need a later ebipilot")
	}
	return lines, nil
}

// params returns those of a check that judges as p's own did.
func (p Pending) params() rpc.Golden {
	return rpc.Golden{
		Region:      p.Region,
		Mask:        p.Mask,
		Tolerance:   p.Tolerance,
		MaxPixels:   p.MaxPixels,
		PerRenderer: p.PerRenderer,
	}
}
