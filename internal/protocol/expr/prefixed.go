package expr

import (
	"encoding/json"
	"errors"
	"strings"
)

// isPrefixed reports whether a condition has one of the two forms that autoebiten has:
// "state:NAME:PATH op JSON" and "custom:NAME:REQUEST op JSON".
func isPrefixed(text string) bool {
	return strings.HasPrefix(text, "state:") || strings.HasPrefix(text, "custom:")
}

// parsePrefixed reads a condition for which isPrefixed is true.
func parsePrefixed(text string) (*Node, error) {
	subject, operator, right := splitComparison(text)
	if right == nil {
		return nil, errors.New("it must end with an operator (== != < <= > >=) and a JSON value; a string needs its quotes")
	}
	left, err := parseSubject(subject)
	if err != nil {
		return nil, err
	}
	return &Node{
		Kind: BinaryNode,
		Text: text,
		Name: operator,
		Args: []*Node{left, right},
	}, nil
}

// splitComparison cuts text at the first operator that a JSON value follows, since a
// request may hold those characters too. right is nil if there is no such operator.
func splitComparison(text string) (subject, operator string, right *Node) {
	for i := range text {
		for _, operator := range comparisons {
			rest, found := strings.CutPrefix(text[i:], operator)
			if !found {
				continue
			}
			value, err := DecodeJSON(rest)
			if err != nil {
				continue
			}
			right = &Node{Kind: JSONNode, Text: strings.TrimSpace(rest), Value: value}
			return strings.TrimSpace(text[:i]), operator, right
		}
	}
	return "", "", nil
}

// parseSubject reads what comes before the operator.
func parseSubject(subject string) (*Node, error) {
	prefix, rest, _ := strings.Cut(subject, ":")
	name, rest, ok := strings.Cut(rest, ":")
	if !ok {
		return nil, errors.New(`expected "state:NAME:PATH" or "custom:NAME:REQUEST" before the operator`)
	}
	if prefix == "state" {
		path, err := ParsePath(rest)
		if err != nil {
			return nil, err
		}
		return &Node{Kind: PathNode, Text: subject, Path: path.In(name)}, nil
	}

	request, field := splitRequest(rest)
	path, err := ParsePath(field)
	if err != nil {
		return nil, err
	}
	return &Node{
		Kind:    CustomNode,
		Text:    subject,
		Name:    name,
		Path:    path,
		Request: request,
	}, nil
}

// splitRequest separates a custom request from the field to pick out of its
// response. Only a JSON object or a key=value request can have such a field.
func splitRequest(text string) (request, field string) {
	isObject := strings.HasPrefix(text, "{")
	if isObject {
		decoder := json.NewDecoder(strings.NewReader(text))
		var object json.RawMessage
		if err := decoder.Decode(&object); err == nil {
			end := decoder.InputOffset()
			return text[:end], strings.TrimPrefix(text[end:], ".")
		}
	}
	request, field, _ = strings.Cut(text, ".")
	if isObject || strings.Contains(request, "=") {
		return request, field
	}
	return text, ""
}
