package registry

import (
	"slices"
	"testing"
)

func TestCommandNamesAreNeverNil(t *testing.T) {
	if names := CommandNames(); names == nil || len(names) > 0 {
		t.Errorf("got %#v, want an empty list", names)
	}
}

func TestAddCommandReplaces(t *testing.T) {
	ran := ""
	AddCommand("greet", func(CommandContext) { ran = "first" })
	AddCommand("greet", func(CommandContext) { ran = "second" })
	defer RemoveCommand("greet")
	handler := Command("greet")
	handler(nil)
	if ran != "second" {
		t.Errorf("the %s handler ran", ran)
	}
}

func TestCommandHidesTheExporterOfItsName(t *testing.T) {
	const name = ".state.player"
	AddExporter("player", 1)
	AddCommand(name, func(CommandContext) {})
	if got := CommandNames(); !slices.Equal(got, []string{name}) {
		t.Errorf("the commands are %v", got)
	}

	if !RemoveCommand(name) || Command(name) != nil {
		t.Error("the command was not removed")
	}
	if _, ok := Exporter("player"); !ok {
		t.Error("the exporter was removed with the command")
	}
	if RemoveCommand("player") {
		t.Error("the exporter was removed by its name without the prefix")
	}
	if !RemoveCommand(name) || len(ExporterNames()) > 0 {
		t.Error("the exporter was not removed")
	}
}

func TestAddExporterRefusesOtherFunctions(t *testing.T) {
	cases := []struct {
		root    any
		refused bool
	}{
		{root: nil},
		{root: func() int { return 0 }},
		{root: func() (int, error) { return 0, nil }},
		{root: func() {}, refused: true},
		{root: func(int) int { return 0 }, refused: true},
		{root: func() (int, bool) { return 0, false }, refused: true},
	}
	defer RemoveExporter("view")
	for _, c := range cases {
		if got := panics(func() { AddExporter("view", c.root) }); got != c.refused {
			t.Errorf("%T: refused is %t", c.root, got)
		}
	}
}

func panics(f func()) (panicked bool) {
	defer func() { panicked = recover() != nil }()
	f()
	return false
}
