package mcp

import (
	"reflect"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
)

// forVerb returns the tool that is a verb, less some fields.
func forVerb(p catalog.Params, omit ...string) tool {
	verb := catalog.Of(p)
	return tool{name: verb.Name, about: verb.Summary, verb: verb, omit: omit, result: verb.Result}
}

func acting(p catalog.Params, omit ...string) tool {
	t := forVerb(p, omit...)
	t.acts, t.waits = true, true
	return t
}

func looking(p catalog.Params, omit ...string) tool {
	t := forVerb(p, omit...)
	t.acts = true
	return t
}

func reading(p catalog.Params, more string, omit ...string) tool {
	t := forVerb(p, omit...)
	t.readOnly, t.more = true, more
	return t
}

// paged gives a reading tool a way to the rest of its list.
func paged(t tool, list string, latest bool) tool {
	t.own, t.run = []field{typed("offset", "integer", "the first to show, from 0")}, func(c *call) error { return c.page(list, latest) }
	return t
}

func tools() []tool {
	screenshot := reading(rpc.Screenshot{}, "", "output", "base64", "async")
	screenshot.about, screenshot.run = "See the last frame. No side is longer than 1024 unless max_size says so", (*call).screenshot
	exit := forVerb(rpc.Exit{})
	exit.run = (*call).exit
	state := reading(rpc.State{}, "read a deeper path, or give depth, limit, fields or offset", "tree")

	return []tool{
		{name: "list", about: "List the running games", result: reflect.TypeFor[listResult](), readOnly: true, gameless: true, run: (*call).list},
		{
			name: "launch", about: "Build a game and start it, headless and paused", result: reflect.TypeFor[rpc.Reply](), gameless: true, acts: true, waits: true,
			own: append(launchFields(), typed("name", "string", "its instance name"), typed("headed", "boolean", "open a window"), typed("realtime", "boolean", "do not pause it")),
			run: (*call).launch,
		},
		{
			name: "attach", about: "Use a game that is running, by its name or pid, when no instance is given", result: reflect.TypeFor[rpc.Reply](),
			readOnly: true, findsGame: true, run: (*call).attach,
		},
		exit,
		reading(rpc.Status{}, ""),

		acting(rpc.Input{}, "silent"),
		acting(rpc.Type{}, "async"),
		acting(rpc.Mouse{}, "sub_x", "sub_y", "dx", "dy", "async"),
		acting(rpc.Touch{}, "ticks", "from", "async"),
		acting(rpc.Gamepad{}, "name", "sdl_id", "layout", "buttons", "axes", "async"),
		looking(rpc.Step{}),
		looking(rpc.Wait{}, "changed", "path", "interval", "verbose"),

		state,
		looking(rpc.Set{}, "name"),
		screenshot,
		paged(reading(rpc.Text{}, ""), "texts", false),
		reading(rpc.Scene{}, "give a smaller limit, and offset"),
		reading(rpc.Audio{}, "", "output"),
		paged(reading(rpc.Logs{}, "", "cursor"), "lines", true),
		paged(reading(rpc.Events{}, ""), "events", true),
		forVerb(rpc.Profile{}),

		forVerb(rpc.Checkpoint{}),
		looking(rpc.Rewind{}, "unchecked"),
		looking(rpc.Reload{}),
		scriptTool(),
		runTool(),
	}
}
