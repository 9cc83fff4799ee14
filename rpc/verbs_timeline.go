package rpc

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// Timeline runs ticks with inputs that start at exact offsets and overlap freely.
type Timeline struct {
	returns[Ack]
	Ticks  int64    `json:"ticks" short:"n" min:"0" max:"1000000000" help:"how many ticks to run; 0 runs until the last input is over"`
	Events Schedule `json:"events" required:"true" help:"a list of inputs, each with its offset: [{\"at\": 25, \"input\": {\"key\": \"Space\"}}]"`
	Async  bool     `json:"async" help:"run no tick: the timeline starts on the next one"`
}

// Schedule is a timeline's inputs. Those at one offset start in this order.
type Schedule []Scheduled

// Scheduled is an input that starts once At ticks of a timeline have run.
type Scheduled struct {
	At    int64
	Input Gesture
}

// MarshalJSON writes each input as {"at": N, VERB: {…}}.
func (s Schedule) MarshalJSON() ([]byte, error) {
	events := make([]map[string]any, len(s))
	for i, event := range s {
		if event.Input == nil {
			return nil, fmt.Errorf("event %d has no input", i+1)
		}
		verb := catalog.Of(event.Input)
		members, err := verb.Encode(event.Input)
		if err != nil {
			return nil, err
		}
		events[i] = map[string]any{"at": event.At, verb.Name: members}
	}
	return json.Marshal(events)
}

// UnmarshalJSON reads and checks what MarshalJSON writes.
func (s *Schedule) UnmarshalJSON(data []byte) error {
	var events []json.RawMessage
	if json.Unmarshal(data, &events) != nil {
		return fmt.Errorf("events must be a list, not %.40s", data)
	}
	*s = make(Schedule, len(events))
	for i, raw := range events {
		if err := (*s)[i].decode(raw); err != nil {
			return inEvent(i, err)
		}
	}
	return nil
}

// inEvent says which of a timeline's events err is about.
func inEvent(i int, err error) error {
	fault := &catalog.FieldError{Message: err.Error()}
	errors.As(err, &fault)
	fault.Outer = append([]string{"events", strconv.Itoa(i)}, fault.Outer...)
	fault.Message = fmt.Sprintf("event %d: %s", i+1, fault.Message)
	return fault
}

func (e *Scheduled) decode(raw json.RawMessage) error {
	members, err := catalog.Members(raw)
	if err != nil || len(members) != 2 || strings.EqualFold(members[0].Name, "at") == strings.EqualFold(members[1].Name, "at") {
		return errors.New(`it must have "at" and one input, as in {"at": 25, "input": {"key": "Space"}}`)
	}
	at, input := members[0], members[1]
	if strings.EqualFold(input.Name, "at") {
		at, input = input, at
	}
	var whole bool
	if e.At, whole = catalog.ParseInteger(at.Value); !whole {
		return catalog.Errorf("at", "at must be a whole number, not %.40s", at.Value)
	}

	isInput := func(v *catalog.Verb) bool { return v != nil && v.Params.Implements(reflect.TypeFor[Gesture]()) }
	verb := catalog.Find(input.Name)
	if !isInput(verb) {
		names := slices.DeleteFunc(catalog.Names(), func(name string) bool { return !isInput(catalog.Find(name)) })
		return &catalog.FieldError{Field: input.Name, InName: true, Message: fmt.Sprintf("%q is not an input%s", input.Name, words.HintOrList(input.Name, names))}
	}
	if members, err = catalog.Members(input.Value); err != nil {
		return catalog.Errorf(input.Name, "the value of %s must be an object", verb.Name)
	}
	params, err := verb.Decode(members)
	var fault *catalog.FieldError
	if errors.As(err, &fault) {
		fault.Outer = []string{input.Name}
	}
	e.Input, _ = params.(Gesture) // It is one, unless there is an error.
	return err
}

func init() {
	catalog.Declare(catalog.Spec[Timeline, Ack]{
		Doc: catalog.Doc{
			Name: "timeline", Group: catalog.GroupInput, Summary: "Run ticks with inputs at exact offsets",
			Help: "An event is any one of input, type, mouse, wheel, drag, touch, gamepad, drop, window and release_all.\n" +
				"One at 0 is seen on the first tick. Inputs overlap freely, and one that outlasts the timeline goes on.",
			Example: `ebipilot timeline --ticks 150 --events '[{"at": 25, "input": {"key": "Space"}}]'`,
		},
		Traits: catalog.Traits{RunsTicks: true},
		Check: func(p *Timeline) error {
			for i, event := range p.Events {
				if event.At < 0 || event.At > 1e9 || p.Ticks > 0 && event.At >= p.Ticks {
					return inEvent(i, catalog.Errorf("at", "at is %d, but must be from 0 to one less than the timeline's ticks", event.At))
				}
			}
			return nil
		},
		Text: func(p Timeline, r Ack) string {
			return fmt.Sprintf("OK: timeline of %d events, now at tick %d", len(p.Events), r.Tick)
		},
	})
}
