package mcp

import (
	"reflect"
	"regexp"
	"slices"

	"github.com/ebipilot/ebipilot/internal/host/goldens"
	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/internal/host/suite"
	"github.com/ebipilot/ebipilot/internal/host/vet"
	"github.com/ebipilot/ebipilot/rpc"
)

// testResult is a suite's result without the tests that passed, which would tell an agent nothing.
type testResult struct {
	Passed   int           `json:"passed"`
	Failed   int           `json:"failed"`
	Broken   int           `json:"broken"`
	Findings []vet.Finding `json:"findings,omitempty"`
	Failures []report.Test `json:"failures,omitempty"`
	Updated  []string      `json:"updated,omitempty"`
	Unused   []string      `json:"unused,omitempty"`
	Pruned   []string      `json:"pruned,omitempty"`
	Report   string        `json:"report,omitempty"`
}

func testTool() tool {
	return tool{
		name:        "test",
		description: "Play each *.pilot.json as a test in a fresh game, and explain failures",
		own: []field{
			newField("vet", "boolean", "only check the packages' source"),
			newListField("paths", "string", "scripts or folders; . by default"),
			newField("run", "string", "a regexp for the tests' paths"),
			newField("seeds", "string", "play each with these, as 1-20"),
			newField("update", "boolean", "write the goldens that are missing or differ"),
			newListField("accept", "string", "only take these failed goldens, or *"),
			newField("from", "string", "a CI report to accept from"),
			newField("prune", "boolean", "remove unused goldens"),
			newField("report", "string", "a folder for an HTML report"),
			nestedLaunchField(),
		},
		result: reflect.TypeFor[testResult](),
		game:   noGame,
		isJob:  true,
		run:    (*call).testOrVet,
	}
}

func (c *call) test() error {
	names := take(&c.args, "accept", []string(nil))
	from := take(&c.args, "from", "")
	if len(names) > 0 || from != "" {
		return c.accept(names, from)
	}
	options := suite.Options{
		Paths:  take(&c.args, "paths", []string(nil)),
		Update: take(&c.args, "update", false),
		Prune:  take(&c.args, "prune", false),
		Report: take(&c.args, "report", ""),
	}
	selection, err := c.readSelection()
	if err != nil {
		return err
	}
	base := c.baseOptions()
	base.Timeout = suite.DefaultTimeLimit
	if options.Game, err = c.nestedOptions(base); err != nil {
		return err
	}
	if err := selection.CheckSeeds(options); err != nil {
		return rpc.AsError(err, rpc.KindUsage)
	}
	run, err := selection.Plan(options.Paths)
	if err != nil {
		return err
	}
	result := suite.Run(c.ctx, run, options)
	c.addTestResult(result)
	c.advise(result.Advice)
	if result.Error != nil {
		return result.Error
	}
	return nil
}

// accept is the tool test when it is to accept goldens.
func (c *call) accept(names []string, from string) error {
	if c.args.err != nil {
		return c.args.err
	}
	if len(names) == 0 {
		return rpc.Errorf(rpc.KindUsage, "from goes with accept; give it the goldens' names, or * for all")
	}
	for name := range c.args.own {
		if name != "accept" && name != "from" {
			return rpc.Errorf(rpc.KindUsage, "accept plays nothing, so it does not go with %s", name)
		}
	}
	query := goldens.Query{Names: names}
	if slices.Contains(names, "*") {
		query.Names = nil
	}
	if from != "" {
		query.From = []string{from}
	}
	result, err := goldens.Accept(query, false)
	if err != nil {
		return err
	}
	c.reply.sayWithin(result.String(), "give fewer names")
	c.reply.setAll(testResult{Updated: result.Written()})
	if result.Error != nil {
		return result.Error
	}
	return nil
}

// readSelection also returns the error of any argument that was taken before it.
func (c *call) readSelection() (suite.Selection, error) {
	var selection suite.Selection
	match := take(&c.args, "run", "")
	seeds := take(&c.args, "seeds", "")
	if c.args.err != nil {
		return selection, c.args.err
	}
	var err error
	if selection.Match, err = regexp.Compile(match); err != nil {
		return selection, rpc.Errorf(rpc.KindUsage, "run: %v", err)
	}
	if seeds == "" {
		return selection, nil
	}
	if selection.Seeds, err = suite.ParseSeeds(seeds); err != nil {
		return selection, rpc.Errorf(rpc.KindUsage, "seeds %.60q: %v", seeds, err)
	}
	return selection, nil
}

func (c *call) addTestResult(result suite.Result) {
	summary := testResult{
		Passed:   result.Passed,
		Failed:   result.Failed,
		Broken:   result.Broken,
		Failures: result.Failures(),
		Unused:   result.Unused,
		Pruned:   result.Pruned,
		Report:   result.Report,
	}
	for _, test := range result.Tests {
		summary.Updated = slices.Concat(summary.Updated, test.Updated)
	}
	text := result.String()
	for _, path := range summary.Updated {
		text += "\nwrote " + path
	}
	c.reply.sayWithin(text, "give paths or run to see fewer tests")
	c.reply.setAll(summary)
}
