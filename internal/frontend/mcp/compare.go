package mcp

import (
	"reflect"

	"github.com/ebipilot/ebipilot/internal/host/compare"
	"github.com/ebipilot/ebipilot/internal/host/report"
)

// compareResult is a comparison without its runs, of which the text has those that matter.
type compareResult struct {
	Causes []report.Cause `json:"causes"`
	Report string         `json:"report"`
}

func compareTool() tool {
	return tool{
		name:        "compare",
		description: "Find what your edits change in play; needs no tests",
		own: []field{
			newField("base", "string", "a Git revision; HEAD by default"),
			newField("base_engine", "string", ""),
			newListField("paths", "string", "scripts, or the game"),
			newField("explore", "string", "search time"),
			newField("keep", "string", ""),
			newListField("ignore", "string", ""),
			newListField("without", "string", "state, picture, sound"),
			newField("bisect", "boolean", ""),
			nestedLaunchField(),
		},
		result: reflect.TypeFor[compareResult](),
		game:   noGame,
		isJob:  true,
		run:    (*call).compare,
	}
}

func (c *call) compare() error {
	args := &c.args
	options := compare.Options{
		Base:       take(args, "base", ""),
		BaseEngine: take(args, "base_engine", ""),
		Paths:      take(args, "paths", []string(nil)),
		Keep:       take(args, "keep", ""),
		Without:    take(args, "without", []string(nil)),
		Bisect:     take(args, "bisect", false),
	}
	options.Ignore = take(args, "ignore", []string(nil))
	if args.has("explore") {
		options.Explore = args.duration("explore", compare.DefaultExploreTime)
	}
	if args.err != nil {
		return args.err
	}
	var err error
	if options.Game, err = c.nestedOptions(c.baseOptions()); err != nil {
		return err
	}
	result, err := compare.Run(c.ctx, options)
	if err != nil {
		return err
	}
	c.reply.sayWithin(result.String(), "the report has it all")
	c.reply.setAll(compareResult{Causes: result.Causes, Report: result.Report})
	if result.Error != nil {
		return result.Error
	}
	return nil
}
