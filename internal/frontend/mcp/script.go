package mcp

import (
	"cmp"
	"fmt"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/recording"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

type scriptResult struct {
	rpc.Reply
	Executed int      `json:"executed"`
	Steps    []string `json:"steps"`
	Path     string   `json:"path"`
}

func scriptTool() tool {
	return tool{
		name: "script", result: reflect.TypeFor[scriptResult](), findsGame: true, acts: true, run: (*call).script,
		about: "Play several steps, or save the input so far as a test. Steps are the other tools, and drag, wheel, timeline, resize, " +
			"expect, watch, custom, golden, pixels, image, video, perf, reset, resume and more: see ebipilot://guide",
		own: []field{
			listOf("commands", "object", `steps, as {"drag": {"from": "0,0", "to": "9,9"}}`),
			typed("path", "string", "a script's file; if it has a launch block, it gets a game of its own unless instance is given"),
			typed("save", "string", "the file to save the recording to"),
		},
	}
}

func (c *call) script() (err error) {
	var path, save string
	var s *script.Script
	commands, inline := c.given["commands"]
	switch err = cmp.Or(take(c, "path", &path), take(c, "save", &save)); {
	case err != nil:
	case inline && path != "" || !inline && path == "" && save == "":
		err = rpc.Errorf(rpc.KindUsage, "script takes commands or path, or else save")
	case inline:
		s, err = parse(catalog.Member{Name: "commands", Value: commands})
	case path != "":
		s, err = script.Load(path)
	}
	if err != nil {
		return err
	}

	if s != nil && s.Launch != nil && c.named() == "" {
		o, err := c.optionsFor(s)
		if err == nil {
			err = c.borrow(o)
		}
		if err != nil {
			return err
		}
	} else if c.game, err = c.find(c.ctx, c.named()); err != nil {
		return err
	}
	if s != nil {
		err = c.play(s)
	}
	if save != "" {
		err = cmp.Or(err, c.save(save)) // The input that led to a failure is the most worth keeping.
	}
	return err
}

// play answers with as many of the last steps as fit.
func (c *call) play(s *script.Script) error {
	steps, size, dropped := []string{}, 0, 0
	outcome, err := s.Run(c.ctx, c.game.client, func(step script.Step) {
		steps = append(steps, words.Clip(step.Text, pageBudget/2))
		for size += len(steps[len(steps)-1]); size > pageBudget && len(steps) > 1; steps = steps[1:] {
			size, dropped = size-len(steps[0]), dropped+1
		}
	})
	if dropped > 0 {
		c.cut(fmt.Sprintf("the answers of the first %d steps are left out; play fewer at a time to see them", dropped))
	}
	c.say(strings.Join(steps, "\n"))
	if err == nil {
		c.say(fmt.Sprintf("OK: executed %d commands, to tick %d", outcome.Executed, outcome.Tick))
	}
	c.set("tick", outcome.Tick)
	c.set("executed", outcome.Executed)
	c.set("steps", steps)
	return err
}

func (c *call) save(path string) error {
	record, err := c.game.record()
	if err != nil {
		return err
	}
	r, err := recording.Of(c.ctx, record, c.game.client)
	if err == nil {
		_, err = r.Save(path, 1)
	}
	if err != nil {
		return err
	}
	path, _ = filepath.Abs(path) // Save has done the same.
	c.say("OK: the recording is saved to " + path)
	c.set("path", path)
	return nil
}
