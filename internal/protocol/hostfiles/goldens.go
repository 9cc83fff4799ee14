package hostfiles

import (
	"cmp"
	"encoding/json"
	"errors"
	"image"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/golden"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/picture"
	"github.com/ebipilot/ebipilot/rpc"
)

// check is a golden with what the game has for it: either a screen and its origin, or lines.
type check struct {
	Golden params        `json:"golden"`
	Screen *image.RGBA   `json:"screen,omitempty"`
	Origin golden.Origin `json:"origin"`
	Lines  []string      `json:"lines,omitempty"`
	// Path is the golden's file, once a check has found it.
	Path string `json:"path,omitempty"`
}

// params is encoded as a call of the verb, which is the form that its fields can be read back from.
type params rpc.Golden

func (p params) MarshalJSON() ([]byte, error) {
	members, err := catalog.Of(rpc.Golden{}).Members(rpc.Golden(p))
	if err != nil {
		return nil, err
	}
	return json.Marshal(members)
}

func (p *params) UnmarshalJSON(data []byte) error {
	decoded, err := journal.Call{Verb: catalog.Of(rpc.Golden{}).Name, Params: data}.Decode()
	if err == nil {
		*p = params(decoded.(rpc.Golden))
	}
	return err
}

var (
	pictureJob = job[check, rpc.GoldenResult]{name: "check_picture", do: checkPicture}
	linesJob   = job[check, rpc.GoldenResult]{name: "check_lines", do: checkLines}
	markJob    = job[check, *image.RGBA]{name: "mark_differences", do: markDifferences}
)

// CheckPicture is [golden.Check].
func (f Files) CheckPicture(p rpc.Golden, screen *image.RGBA, origin golden.Origin) (rpc.GoldenResult, error) {
	return pictureJob.run(f, check{Golden: params(p), Screen: screen, Origin: origin})
}

// CheckLines is [golden.CheckLines].
func (f Files) CheckLines(p rpc.Golden, lines []string) (rpc.GoldenResult, error) {
	return linesJob.run(f, check{Golden: params(p), Lines: lines})
}

// DifferingPixels returns a picture, in the screen's coordinates, in which what differs from the
// golden at a path has picture.MarkedColor. It is empty if the two cannot be compared.
func (f Files) DifferingPixels(p rpc.Golden, path string, screen *image.RGBA) *image.RGBA {
	marked, err := markJob.run(f, check{Golden: params(p), Path: path, Screen: screen})
	if err != nil {
		return &image.RGBA{}
	}
	return marked
}

func markDifferences(_ folder, c check) (*image.RGBA, error) {
	rules := golden.RulesOf(rpc.Golden(c.Golden))
	expected, readErr := golden.Read(c.Path)
	actual, cropErr := picture.Crop(c.Screen, rules.Region)
	if err := errors.Join(readErr, cropErr); err != nil {
		return nil, err
	}
	if expected.Rect != actual.Rect {
		return nil, errors.New("the pictures differ in size")
	}
	marked, err := rules.Show(expected, picture.AsStored(actual))
	if err != nil {
		return nil, err
	}
	marked.Rect = marked.Rect.Add(rules.Region.Min)
	return marked, nil
}

func checkPicture(from folder, c check) (rpc.GoldenResult, error) {
	return golden.Check(from.resolveGolden(rpc.Golden(c.Golden)), c.Screen, c.Origin)
}

func checkLines(from folder, c check) (rpc.GoldenResult, error) {
	return golden.CheckLines(from.resolveGolden(rpc.Golden(c.Golden)), c.Lines)
}

func (f folder) resolveGolden(p rpc.Golden) rpc.Golden {
	if f != "" {
		p.Dir = f.resolve(cmp.Or(p.Dir, disk.GoldensDir))
		p.Results = f.resolve(cmp.Or(p.Results, disk.ResultsDir))
	}
	return p
}
