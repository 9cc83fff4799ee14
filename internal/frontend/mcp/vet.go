package mcp

import (
	"github.com/ebipilot/ebipilot/internal/host/vet"
	"github.com/ebipilot/ebipilot/rpc"
)

// testOrVet is the tool test. Vet is one of its arguments, as a tool of its own would cost an agent more tokens.
func (c *call) testOrVet() error {
	if !take(&c.args, "vet", false) {
		return c.test()
	}
	patterns := take(&c.args, "paths", []string(nil))
	game, err := c.nestedOptions(c.baseOptions())
	if err != nil {
		return err
	}
	for name := range c.args.own {
		if name != "vet" && name != "paths" && name != "launch" {
			return rpc.Errorf(rpc.KindUsage, "vet plays nothing, so it does not go with %s", name)
		}
	}
	report, err := vet.Run(c.ctx, game, patterns...)
	if err != nil {
		return err
	}
	c.reply.sayWithin(report.String(), "give paths to see fewer games")
	c.reply.setAll(testResult{Findings: report.Findings})
	if failure := report.Failure(); failure != nil {
		return failure
	}
	return nil
}
