package mcp

import (
	"cmp"
	"fmt"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/session"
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
		name: "script",
		description: "Play several steps, or save the input and passed checks as a test. " +
			"Steps are the other tools, and drag, wheel, timeline, expect, golden, budget, video, perf " +
			"and more: see ebipilot://guide",
		own: []field{
			newListField("commands", "object", `steps, as {"drag": {"from": "0,0", "to": "9,9"}}`),
			newField("path", "string",
				"a script's file; its launch block starts a game, unless instance is given"),
			newField("save", "string", "the file to save the recording to"),
		},
		result: reflect.TypeFor[scriptResult](),
		game:   findsOwnGame,
		looks:  true,
		run:    (*call).script,
	}
}

func (c *call) script() error {
	path := take(&c.args, "path", "")
	save := take(&c.args, "save", "")
	if c.args.err != nil {
		return c.args.err
	}
	steps, err := c.readScript(path, save != "")
	if err != nil {
		return err
	}
	if steps != nil && steps.Launch != nil && c.args.instance() == "" {
		err = c.startOwnGame(c.baseOptions().ForScript(steps))
	} else {
		err = c.findGame()
	}
	if err != nil {
		return err
	}

	var playErr, saveErr error
	if steps != nil {
		playErr = c.play(steps)
	}
	// The input that led to a failure is the most worth saving.
	if save != "" {
		saveErr = c.save(save)
	}
	return cmp.Or(playErr, saveErr)
}

// readScript returns nil for a call that only saves.
func (c *call) readScript(path string, saves bool) (*script.Script, error) {
	isInline := c.args.has("commands")
	switch {
	case isInline && path == "":
		return parseParts(catalog.Member{Name: "commands", Value: c.args.own["commands"]})
	case !isInline && path != "":
		return session.LoadScript(c.ctx, path)
	case !isInline && saves:
		return nil, nil
	default:
		return nil, rpc.Errorf(rpc.KindUsage, "script takes commands or path, or else save")
	}
}

// latestAnswers keeps as many of a script's last answers as fit a page.
type latestAnswers struct {
	texts         []string
	size, dropped int
}

func (a *latestAnswers) add(step script.Step) {
	text := words.Clip(step.Text, pageBudget/2)
	a.texts = append(a.texts, text)
	a.size += len(text)
	for a.size > pageBudget && len(a.texts) > 1 {
		a.size -= len(a.texts[0])
		a.texts = a.texts[1:]
		a.dropped++
	}
}

func (c *call) play(steps *script.Script) error {
	answers := latestAnswers{texts: []string{}}
	outcome, err := c.game.Play(c.ctx, steps, answers.add)
	if answers.dropped > 0 {
		c.reply.cut(fmt.Sprintf("the answers of the first %s are left out; play fewer at a time to see them",
			words.Count(answers.dropped, "step")))
	}
	c.reply.say(strings.Join(answers.texts, "\n"))
	if err == nil {
		c.reply.say(fmt.Sprintf("OK: executed %s, to tick %d", words.Count(outcome.Executed, "command"), outcome.Tick))
	}
	c.reply.set("tick", outcome.Tick)
	c.reply.set("executed", outcome.Executed)
	c.reply.set("steps", answers.texts)
	return err
}

func (c *call) save(path string) error {
	recording, err := c.game.Recording(c.ctx)
	if err != nil {
		return err
	}
	if _, err := recording.WithChecks().Save(path, 1); err != nil {
		return err
	}
	path, _ = filepath.Abs(path) // Save has done the same.
	c.reply.say("OK: the recording is saved to " + path)
	c.reply.say(recording.DescribeChecks())
	c.reply.set("path", path)
	return nil
}
