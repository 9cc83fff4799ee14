package state

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
)

// parsePrefixed reads the two forms of condition that autoebiten has:
// "state:NAME:PATH op JSON" and "custom:NAME:REQUEST op JSON".
func parsePrefixed(text string) (*node, error) {
	subject, op, want, ok := splitComparison(text)
	if !ok {
		return nil, errors.New(`it must end with an operator (== != < <= > >=) and a JSON value; a string needs its quotes`)
	}
	parts := strings.SplitN(subject, ":", 3)
	if len(parts) < 3 {
		return nil, errors.New(`expected "state:NAME:PATH" or "custom:NAME:REQUEST" before the operator`)
	}
	left := &node{kind: pathNode, text: subject}
	field := parts[2]
	if parts[0] == "custom" {
		left.kind, left.name = customNode, parts[1]
		left.request, field = splitRequest(parts[2])
	}
	path, err := ParsePath(field)
	if err != nil {
		return nil, err
	}
	if left.path = path; left.kind == pathNode {
		left.path = path.In(parts[1])
	}
	right := &node{text: want.String(), literal: want}
	return &node{kind: binaryNode, text: text, name: op, args: []*node{left, right}}, nil
}

// splitComparison cuts text at the first operator that a JSON value follows,
// since a request may hold those characters too.
func splitComparison(text string) (subject, op string, want value, ok bool) {
	for i := range text {
		for _, op := range comparisons {
			if rest, found := strings.CutPrefix(text[i:], op); found {
				if decoded, err := decodeJSON(rest); err == nil {
					return strings.TrimSpace(text[:i]), op, valueOf(decoded), true
				}
			}
		}
	}
	return "", "", value{}, false
}

// splitRequest parts a custom request from the field to pick out of its
// response. Only a JSON object or a key=value request can have one.
func splitRequest(text string) (request, field string) {
	if strings.HasPrefix(text, "{") {
		dec := json.NewDecoder(strings.NewReader(text))
		if dec.Decode(new(json.RawMessage)) == nil {
			end := dec.InputOffset()
			return text[:end], strings.TrimPrefix(text[end:], ".")
		}
	}
	request, field, _ = strings.Cut(text, ".")
	if strings.HasPrefix(text, "{") || strings.Contains(request, "=") {
		return request, field
	}
	return text, ""
}

// decodeJSON reads one JSON value, keeping its numbers exact.
func decodeJSON(text string) (reflect.Value, error) {
	if !json.Valid([]byte(text)) {
		return reflect.Value{}, errors.New("not JSON")
	}
	dec := json.NewDecoder(strings.NewReader(text))
	dec.UseNumber()
	var decoded any
	err := dec.Decode(&decoded)
	return reflect.ValueOf(decoded), err
}

// custom runs the command of a "custom:" condition. A response that is not
// JSON is a string.
func (e *evaluator) custom(n *node) (value, error) {
	if e.source.Custom == nil {
		return value{}, fmt.Errorf("%s needs a running game", n.text)
	}
	response, err := e.source.Custom(n.name, n.request)
	if err != nil {
		return value{}, err
	}
	decoded, err := decodeJSON(response)
	if err != nil {
		decoded = reflect.ValueOf(response)
	}
	field, err := n.path.walk(decoded, 0, true, nil)
	return valueOf(field), err
}
