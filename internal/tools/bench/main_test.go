package main

import (
	"errors"
	"slices"
	"strings"
	"testing"
)

func TestPartsAreChosenByNameAndByGame(t *testing.T) {
	for _, test := range []struct {
		choices choices
		want    string
	}{
		{choices{}, "ticks trip start shell idle games unseen verify"},
		{choices{game: "pong"}, "games unseen verify"},
		{choices{parts: []string{"verify", "memory"}}, "memory verify"},
	} {
		chosen, err := test.choices.chosenParts()
		if err != nil {
			t.Fatal(err)
		}
		var names []string
		for _, p := range chosen {
			names = append(names, p.name)
		}
		if !slices.Equal(names, strings.Fields(test.want)) {
			t.Errorf("%+v chose %v, want %s", test.choices, names, test.want)
		}
	}
}

func TestAMisspelledPartIsRefused(t *testing.T) {
	_, err := choices{parts: []string{"verfy"}}.chosenParts()
	if err == nil || !strings.Contains(err.Error(), `did you mean "verify"`) {
		t.Errorf("got %v", err)
	}
}

func TestOneGamesFailureLeavesTheOthersMeasured(t *testing.T) {
	b := &bench{ctx: t.Context(), subjects: []subject{{name: "first"}, {name: "second"}}}
	var measured []string
	err := b.eachSubject(func(s subject) error {
		if s.name == "first" {
			return errors.New("it panicked")
		}
		measured = append(measured, s.name)
		return nil
	})
	if err == nil || err.Error() != "first: it panicked" {
		t.Errorf("got the error %v", err)
	}
	if !slices.Equal(measured, []string{"second"}) {
		t.Errorf("measured %v", measured)
	}
}
