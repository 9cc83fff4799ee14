package ebipilot_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/ebipilot/ebipilot"
	"github.com/ebipilot/ebipilot/state"
)

// commandCall is a CommandContext that keeps the response.
type commandCall struct{ request, response string }

func (c *commandCall) Request() string { return c.request }

func (c *commandCall) Respond(response string) { c.response = response }

func TestRegistry(t *testing.T) {
	ebipilot.Register("greet", func(c ebipilot.CommandContext) { c.Respond("hello, " + c.Request()) })
	ebipilot.RegisterStateExporter("player", &struct{ hp int }{hp: 3})
	if got := ebipilot.ListCustomCommands(); !slices.Equal(got, []string{".state.player", "greet"}) {
		t.Errorf("the commands are %v", got)
	}
	responses := map[string]string{"greet": "hello, hp", ".state.player": "3"}
	for name, want := range responses {
		call := &commandCall{request: "hp"}
		handler := ebipilot.GetCustomCommand(name)
		handler(call)
		if call.response != want {
			t.Errorf("%s responded %q", name, call.response)
		}

		if !ebipilot.Unregister(name) {
			t.Errorf("%s was not removed", name)
		}
		if ebipilot.Unregister(name) {
			t.Errorf("%s was removed twice", name)
		}
		if ebipilot.GetCustomCommand(name) != nil {
			t.Errorf("%s still has a handler", name)
		}
	}
}

func ExampleParseStateQueryPath() {
	type item struct{ name string }
	player := struct{ items []item }{items: []item{{name: "key"}}}

	name, _ := ebipilot.ParseStateQueryPath("items[0].name").Query(player)
	_, err := ebipilot.ParseStateQueryPath("items[1]").Query(player)
	fmt.Println(name, errors.Is(err, ebipilot.ErrPathNotFound))
	// Output: key true
}

func ExampleSetMode() {
	ebipilot.SetMode(ebipilot.InjectionOnly)
	defer ebipilot.SetMode(ebipilot.InjectionFallback)
	fmt.Println(ebipilot.GetMode())
	// Output: InjectionOnly
}

func ExampleRegister() {
	hp := 1
	ebipilot.Register("heal", func(c ebipilot.CommandContext) {
		hp = 3
		c.Respond("healed " + c.Request())
	})
	defer ebipilot.Unregister("heal")

	// This is what "ebipilot custom heal hero" does between two ticks.
	call := &commandCall{request: "hero"}
	handler := ebipilot.GetCustomCommand("heal")
	handler(call)
	fmt.Println(call.response, hp)
	// Output: healed hero 3
}

func ExampleRegisterStateExporter() {
	enemies := []string{"bat", "troll"}
	ebipilot.RegisterStateExporter("view", func() map[string]int {
		return map[string]int{"alive": len(enemies)}
	})
	defer ebipilot.Unregister(".state.view")

	fmt.Println(state.Expect(nil, "@view.alive == 2"))
	// Output: <nil>
}
