package rpc

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/expr"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// Golden compares the last frame drawn with a golden, which is a picture on file. With Text or State it compares
// lines of text instead. A golden that differs or is missing gives an [Error] that has a [Difference].
type Golden struct {
	returns[GoldenResult]
	Name      string `json:"name" arg:"word" required:"true" help:"the golden's name; its file is NAME.png in dir"`
	Dir       string `json:"dir" help:"the folder of goldens; by default testdata, which for a script is beside it"`
	Update    bool   `json:"update" help:"write the golden if it is missing or differs; EBIPILOT_UPDATE=1 does the same"`
	Tolerance *int   `json:"tolerance" min:"0" max:"255" help:"how far each channel of a pixel may be off, alpha included; 2 by default"`
	MaxPixels int    `json:"max_pixels" min:"0" help:"how many pixels may be further off than that"`
	Region    *Rect  `json:"region" help:"keep and compare only this part, as X,Y,WIDTH,HEIGHT"`
	Mask      Rects  `json:"mask" help:"a part of the screen to leave out, as X,Y,WIDTH,HEIGHT; may be repeated"`
	Stage     string `json:"stage" enum:"screen,final" help:"screen, the default, is what Draw drew; final is after DrawFinalScreen"`
	Results   string `json:"results" help:"the folder for the files of a mismatch; by default ebipilot-results"`

	PerRenderer bool `json:"per_renderer" help:"with update, leave another renderer's golden alone, and write NAME@RENDERER.png"`

	Text   bool     `json:"text" help:"compare the text on the screen with NAME.text.txt, in place of the picture"`
	State  []string `json:"state" help:"compare the values at these paths, comma-separated, with NAME.state.txt, in place of the picture"`
	Ignore []string `json:"ignore" help:"with state, a path to leave out, such as enemies[*].sprite; may be repeated"`
}

// GoldenResult describes a golden that matched or has been written.
type GoldenResult struct {
	Reply
	Path string `json:"path"`
	// Updated is set if the file at Path was written.
	Updated bool `json:"updated"`
	// Pixels is how many pixels differed, which is at most MaxPixels.
	Pixels int `json:"pixels"`
}

// Difference is how a picture, or the lines of a golden, differ from what was expected.
type Difference struct {
	// Pixels counts the pixels that differ by more than the tolerance, and Box holds them all.
	Pixels int `json:"pixels"`
	Box    Box `json:"box"`
	// Region is the part of the screen that was compared.
	Region Box `json:"region"`
	// Golden is the golden's own file.
	Golden string `json:"golden,omitempty"`
	// Lines is set for a golden of text or state. It has the first lines that are gone, after "- ", and those
	// that are new, after "+ ". The lines around them follow two spaces, and "…" stands for the rest.
	Lines []string `json:"lines,omitempty"`
	// Expected, Actual and Diff are the files that were written to explain the failure. For a
	// golden that is missing, or is no picture, there is only Actual.
	Expected string `json:"expected,omitempty"`
	Actual   string `json:"actual,omitempty"`
	Diff     string `json:"diff,omitempty"`
	// Pending is the file from which "ebipilot accept" writes the golden.
	Pending string `json:"pending,omitempty"`
}

func init() {
	catalog.Declare(catalog.Spec[Golden, GoldenResult]{
		Doc: catalog.Doc{
			Name:    "golden",
			Group:   catalog.GroupPictures,
			Summary: "Fail unless the screen, its text or some state matches a file",
			Help: "A golden that is missing fails too. A mismatch writes the expected, actual and difference pictures.\n" +
				"With text or state the golden is a text file, and a mismatch lists the lines that differ.",
			Example: "ebipilot golden title --update\n" +
				"ebipilot golden title\n" +
				"ebipilot golden level1 --mask 0,0,120,16\n" +
				"ebipilot golden menu --text\n" +
				"ebipilot golden level1 --state player,score --ignore player.sprite",
		},
		Traits:  catalog.Traits{ReadOnly: true, Unpatched: true},
		Check:   checkGolden,
		Prepare: prepareGolden,
		Text:    goldenText,
	})
}

// checkGolden also removes ".png" from the name, as often as it is there, so that running it
// again changes nothing.
func checkGolden(p *Golden) error {
	if err := checkRects(p.Region, p.Mask...); err != nil {
		return err
	}
	if err := checkGoldenKind(p); err != nil {
		return err
	}
	for strings.EqualFold(filepath.Ext(p.Name), ".png") {
		p.Name = p.Name[:len(p.Name)-len(".png")]
	}
	namesAFolder := strings.HasSuffix(filepath.ToSlash(p.Name), "/") || filepath.Clean(p.Name) == "."
	if !filepath.IsLocal(p.Name) || namesAFolder {
		const format = "%q cannot name a golden: it must stay inside dir, as title or menu/options does"
		return catalog.Errorf("name", format, p.Name)
	}
	return nil
}

// checkGoldenKind refuses the fields that would have no effect on this kind of golden.
func checkGoldenKind(p *Golden) error {
	ofState := p.State != nil
	p.State = splitFields(p.State)
	forPictures := p.Tolerance != nil || p.MaxPixels != 0 || p.Stage != "" || p.PerRenderer
	switch {
	case ofState && (len(p.State) == 0 || slices.Contains(p.State, "")):
		return catalog.Errorf("state", "state needs paths, such as player,score")
	case ofState && p.Text:
		return catalog.Errorf("state", "a golden is of text or of state; check each in a step of its own")
	case forPictures && (ofState || p.Text):
		return catalog.Errorf("name", "tolerance, max_pixels, stage and per_renderer do not go with text or state")
	case ofState && (p.Region != nil || len(p.Mask) > 0):
		return catalog.Errorf("state", "region and mask do not go with state; ignore leaves a value out")
	case !ofState && len(p.Ignore) > 0:
		return catalog.Errorf("ignore", "ignore goes with state; mask leaves out a part of the screen")
	}
	for _, path := range p.State {
		if _, err := expr.ParsePath(path); err != nil {
			return catalog.InField("state", err)
		}
	}
	_, err := expr.ParsePatterns(p.Ignore)
	return catalog.InField("ignore", err)
}

// prepareGolden applies the caller's environment and working folder, which the game may not share.
func prepareGolden(p *Golden) error {
	update, err := disk.UpdatingGoldens()
	if err != nil {
		return err
	}
	if update {
		p.Update = true
	}
	p.Dir = cmp.Or(p.Dir, disk.GoldensDir)
	if err := makeAbsolute(&p.Dir); err != nil {
		return err
	}
	p.Results = cmp.Or(p.Results, disk.ResultsDir)
	if err := makeAbsolute(&p.Results); err != nil {
		return err
	}
	// go test reuses a cached pass until a file that the test's own process looked at has
	// changed. The game reads the golden, so this process has to look at it too. Opening its
	// folder covers the golden of any renderer.
	path := disk.GoldenPath(p.Dir, p.Name, disk.GoldenKindOf(p.Text, p.State))
	_, _ = os.Stat(path)
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		_ = folder.Close()
	}
	return nil
}

func goldenText(p Golden, r GoldenResult) string {
	switch {
	case r.Updated:
		return fmt.Sprintf("OK: golden %s written to %s", p.Name, r.Path)
	case r.Pixels > 0:
		return fmt.Sprintf("OK: golden %s matches but for %s", p.Name, words.Count(r.Pixels, "pixel"))
	}
	return fmt.Sprintf("OK: golden %s matches", p.Name)
}
