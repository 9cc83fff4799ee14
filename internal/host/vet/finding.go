package vet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// Check names a kind of mistake.
type Check string

// The checks.
const (
	CheckNewImage   Check = "new-image"
	CheckNewFont    Check = "new-font"
	CheckNewShader  Check = "new-shader"
	CheckReadback   Check = "readback"
	CheckDrawState  Check = "draw-state"
	CheckDrawInput  Check = "draw-input"
	CheckDecoder    Check = "decoder"
	CheckCryptoSeed Check = "crypto-seed"
)

// wording has what a finding says. Its message is a format for what the finding is about.
var wording = map[Check]struct{ message, cost, fix string }{
	CheckNewImage: {
		"%s makes an image in every frame",
		"Each takes texture memory until it is freed, and the engine must find it a place on an atlas.",
		"Make it once and keep it. To draw on it afresh, call Clear.",
	},
	CheckNewFont: {
		"%s makes a font in every frame",
		"A new font has no glyphs yet, so each is rendered and uploaded again.",
		"Make it once and keep it.",
	},
	CheckNewShader: {
		"%s compiles a shader in every frame",
		"The engine and the driver both compile it again, which takes milliseconds.",
		"Compile it once and keep it, and pass what changes as uniforms.",
	},
	CheckReadback: {
		"%s reads an image in a loop that also draws on it",
		"Each read waits for the GPU to finish, and fetches the pixels again.",
		"Read before or after the loop, or keep what you need to know in your own data.",
	},
	CheckDrawState: {
		"Draw advances %s",
		"Draw runs at the display's rate, so this goes twice as fast at 120 Hz as at 60, and stops if Draw is skipped.",
		"Change it in Update.",
	},
	CheckDrawInput: {
		"Draw calls %s",
		"That tells of one tick, which may have several Draws or none, so a press is seen twice or missed.",
		"Read it in Update, and keep the result for Draw.",
	},
	CheckDecoder: {
		"the game decodes %s, but imports no decoder for it",
		`That fails with "image: unknown format".`,
		`Import its format's package, as in import _ "image/png".`,
	},
	CheckCryptoSeed: {
		"%s gets its seed from crypto/rand",
		"Every run differs, so tests, recordings and rewinds do not repeat.",
		"Take the seed from rand.Uint64 of math/rand/v2, which is random too, or launch with --seed-crypto.",
	},
}

// Finding is a mistake in a game's source.
type Finding struct {
	Check  Check  `json:"check"`
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
	// Message says what is wrong, Cost what comes of it, and Fix how to mend it.
	Message string `json:"message"`
	Cost    string `json:"cost"`
	Fix     string `json:"fix"`
	// Calls has the functions that lead to the mistake, from the game's Update or Draw on. It is empty for a
	// mistake that does not depend on those.
	Calls []string `json:"calls,omitempty"`
}

func newFinding(check Check, at position, what string) Finding {
	return Finding{
		Check:   check,
		File:    at.File,
		Line:    at.Line,
		Column:  at.Column,
		Message: fmt.Sprintf(wording[check].message, what),
		Cost:    wording[check].cost,
		Fix:     wording[check].fix,
	}
}

// explanation returns all of a finding but its position.
func (f Finding) explanation() string {
	lines := []string{fmt.Sprintf("%s (%s)", words.PrintableLine(f.Message), f.Check)}
	if len(f.Calls) > 1 {
		lines = append(lines, "From: "+strings.Join(f.Calls, " > "))
	}
	return strings.Join(append(lines, "Cost: "+f.Cost, "Fix:  "+f.Fix), "\n\t")
}

func (f Finding) String() string {
	return fmt.Sprintf("%s:%d:%d: %s", words.PrintableLine(f.File), f.Line, f.Column, f.explanation())
}

func compareFindings(a, b Finding) int {
	return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column),
		cmp.Compare(a.Check, b.Check))
}

// Report is what has been found in some games.
type Report struct {
	// Games has the import path of each game's main package.
	Games    []string  `json:"games"`
	Findings []Finding `json:"findings"`
}

// add keeps the findings in order, and keeps only the first of a check at one position.
func (r *Report) add(findings ...Finding) {
	r.Findings = append(r.Findings, findings...)
	slices.SortStableFunc(r.Findings, compareFindings)
	r.Findings = slices.CompactFunc(r.Findings, func(a, b Finding) bool { return compareFindings(a, b) == 0 })
}

// String lists the findings, or says that there are none.
func (r *Report) String() string {
	if len(r.Findings) == 0 {
		return "OK: no mistakes found in " + words.Count(len(r.Games), "game")
	}
	var lines []string
	for _, finding := range r.Findings {
		lines = append(lines, finding.String())
	}
	return strings.Join(lines, "\n")
}

// Failure returns an error that counts the findings, or nil if there are none.
func (r *Report) Failure() *rpc.Error {
	if len(r.Findings) == 0 {
		return nil
	}
	return rpc.Errorf(rpc.KindExpectation, "vet found %s; to keep one, put //%s on its line",
		words.Count(len(r.Findings), "mistake"), ignoreDirective)
}
