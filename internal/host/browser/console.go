package browser

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/runtime"
)

// This file words the console's messages for the log. chromedp.Console does too, but not in order with
// the other events, from which each line gets its tick.

// consoleText returns what a call such as console.log has printed.
func consoleText(call *runtime.EventConsoleAPICalled) string {
	var parts []string
	for _, argument := range call.Args {
		parts = append(parts, valueText(argument))
	}
	return strings.Join(parts, " ")
}

// isGamesProblem reports whether a message of the browser's own is an error or a warning that a player would get
// too. WebGL refuses a draw with no more than a warning.
func isGamesProblem(entry *log.Entry) bool {
	isProblem := entry.Level == log.EntryLevelError || entry.Level == log.EntryLevelWarning
	// It is the agent that reads pixels so often.
	return isProblem && !strings.Contains(entry.Text, "GPU stall due to ReadPixels")
}

// entryText returns a message of the browser's own, such as that of a failed request.
func entryText(entry *log.Entry) string {
	if entry.URL == "" {
		return entry.Text
	}
	return entry.URL + ": " + entry.Text
}

// exceptionText returns the description of what was thrown, and the frames of its stack if it has one.
func exceptionText(details *runtime.ExceptionDetails) (message, stack string) {
	const frameStart = "\n    at "
	if details.Exception == nil {
		return details.Text, ""
	}
	text := valueText(details.Exception)
	if i := strings.Index(text, frameStart); i >= 0 {
		return text[:i], text[i+1:]
	}
	return text, ""
}

// valueText returns a string as it is, an error with its stack, and the first level of an object or an array.
func valueText(value *runtime.RemoteObject) string {
	var text string
	switch {
	case value.Type == runtime.RemoteObjectTypeString && json.Unmarshal(value.Value, &text) == nil:
		return text
	case value.Preview != nil && value.Subtype == runtime.RemoteObjectSubtypeArray:
		return "[" + propertiesText(value.Preview, false) + "]"
	case value.Preview != nil && value.Subtype == "":
		return "{" + propertiesText(value.Preview, true) + "}"
	default:
		return cmp.Or(value.Description, string(value.Value), string(value.Type))
	}
}

func propertiesText(preview *runtime.ObjectPreview, named bool) string {
	var parts []string
	for _, property := range preview.Properties {
		text := property.Value
		if named {
			text = property.Name + ": " + text
		}
		parts = append(parts, text)
	}
	if preview.Overflow {
		parts = append(parts, "…")
	}
	return strings.Join(parts, ", ")
}
