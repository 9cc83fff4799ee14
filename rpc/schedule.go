package rpc

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// Schedule lists a timeline's inputs. Those that share an offset start in the order of the
// list.
type Schedule []Scheduled

// Scheduled is an input that starts once At ticks of a timeline have run, so the game sees one
// at 0 on the first tick.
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
	if err := json.Unmarshal(data, &events); err != nil {
		return fmt.Errorf("events must be a list, not %.40s", data)
	}
	*s = make(Schedule, len(events))
	for i, raw := range events {
		event, err := decodeScheduled(raw)
		if err != nil {
			return inEvent(i, err)
		}
		(*s)[i] = event
	}
	return nil
}

// inEvent returns err as a FieldError that says which of a timeline's events it is about.
func inEvent(index int, err error) error {
	var fieldErr *catalog.FieldError
	if !errors.As(err, &fieldErr) {
		fieldErr = &catalog.FieldError{Message: err.Error()}
	}
	fieldErr.Outer = append([]string{"events", strconv.Itoa(index)}, fieldErr.Outer...)
	fieldErr.Message = fmt.Sprintf("event %d: %s", index+1, fieldErr.Message)
	return fieldErr
}

// decodeScheduled reads and checks one event, {"at": N, VERB: {…}}.
func decodeScheduled(event json.RawMessage) (Scheduled, error) {
	at, input, ok := splitEvent(event)
	if !ok {
		return Scheduled{}, errors.New(`it must have "at" and one input, as in {"at": 25, "input": {"key": "Space"}}`)
	}
	offset, ok := catalog.ParseInteger(at.Value)
	if !ok {
		return Scheduled{}, catalog.Errorf("at", "at must be a whole number, not %.40s", at.Value)
	}
	params, err := decodeGesture(input)
	if err != nil {
		return Scheduled{}, err
	}
	return Scheduled{At: offset, Input: params}, nil
}

// splitEvent returns the member "at" and the other member of an event, which may come in either
// order. ok is false unless the event is an object that has just those two.
func splitEvent(event json.RawMessage) (at, input catalog.Member, ok bool) {
	members, err := catalog.Members(event)
	if err != nil || len(members) != 2 {
		return catalog.Member{}, catalog.Member{}, false
	}
	at, input = members[0], members[1]
	if strings.EqualFold(input.Name, "at") {
		at, input = input, at
	}
	ok = strings.EqualFold(at.Name, "at") && !strings.EqualFold(input.Name, "at")
	return at, input, ok
}

// decodeGesture reads and checks a member whose name is a verb and whose value is its parameters.
func decodeGesture(input catalog.Member) (Gesture, error) {
	verb := catalog.Find(input.Name)
	if verb == nil || !isGestureVerb(verb) {
		message := fmt.Sprintf("%q is not an input%s", input.Name, words.DidYouMeanOrChoices(input.Name, gestureNames()))
		return nil, &catalog.FieldError{Field: input.Name, InName: true, Message: message}
	}
	members, err := catalog.Members(input.Value)
	if err != nil {
		return nil, catalog.Errorf(input.Name, "the value of %s must be an object", verb.Name)
	}
	params, err := verb.Decode(members)
	if err != nil {
		var fieldErr *catalog.FieldError
		if errors.As(err, &fieldErr) {
			fieldErr.Outer = []string{input.Name}
		}
		return nil, err
	}
	decoded, _ := params.(Gesture) // isGestureVerb has checked the type.
	return decoded, nil
}

func isGestureVerb(verb *catalog.Verb) bool {
	return verb.Params.Implements(reflect.TypeFor[Gesture]())
}

// gestureNames returns the names of the verbs that a timeline can schedule.
func gestureNames() []string {
	var names []string
	for _, verb := range catalog.Verbs() {
		if isGestureVerb(verb) {
			names = append(names, verb.Name)
		}
	}
	return names
}
