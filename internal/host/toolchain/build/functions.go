package build

import (
	"bytes"
	"context"
	"regexp"
	"slices"
	"strconv"

	"golang.org/x/tools/cover"

	"github.com/ebipilot/ebipilot/rpc"
)

// Function is one that has coverage counters.
type Function struct {
	Name string
	// File is the package's import path, followed by the file's name.
	File string
	Line int
	// Ran is set if any run has entered it.
	Ran bool
}

// functionLine matches a line of "go tool covdata func", and captures the file, the line and the name.
var functionLine = regexp.MustCompile(`(?m)^(.+):(\d+):\s+(\S+)\s+[\d.]+%$`)

// Functions lists the program's functions, given the counters that runs have left in dir.
func (p Program) Functions(ctx context.Context, dir string) ([]Function, error) {
	coverage, err := p.Coverage(ctx, dir)
	if err != nil {
		return nil, err
	}
	list, err := p.goCommand.Run(ctx, "tool", "covdata", "func", "-i="+dir)
	if err != nil {
		return nil, rpc.Errorf(rpc.KindIO, "cannot read the coverage counters: %v", err)
	}
	return parseFunctions(string(list), coverage.Profile)
}

// parseFunctions goes by each function's first block in the profile. The list's percentage would not do, as it is 0
// for an empty function that has run.
func parseFunctions(list string, profile []byte) ([]Function, error) {
	files, err := cover.ParseProfilesFromReader(bytes.NewReader(profile))
	if err != nil {
		return nil, err
	}
	blocks := map[string][]cover.ProfileBlock{}
	for _, file := range files {
		blocks[file.FileName] = file.Blocks
	}
	var functions []Function
	for _, match := range functionLine.FindAllStringSubmatch(list, -1) {
		f := Function{File: match[1], Name: match[3]}
		f.Line, _ = strconv.Atoi(match[2]) // The pattern captures only digits.
		first := slices.IndexFunc(blocks[f.File], func(b cover.ProfileBlock) bool { return b.StartLine >= f.Line })
		f.Ran = first >= 0 && blocks[f.File][first].Count > 0
		functions = append(functions, f)
	}
	return functions, nil
}
