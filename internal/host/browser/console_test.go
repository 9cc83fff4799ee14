package browser

import (
	"testing"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/runtime"
)

func TestConsoleText(t *testing.T) {
	properties := []*runtime.PropertyPreview{{Name: "x", Value: "1"}, {Name: "y", Value: "2"}}
	call := &runtime.EventConsoleAPICalled{Args: []*runtime.RemoteObject{
		{Type: runtime.RemoteObjectTypeString, Value: []byte(`"a \"b\""`)},
		{Type: runtime.RemoteObjectTypeBoolean, Value: []byte(`true`)},
		{Type: runtime.RemoteObjectTypeUndefined},
		{Type: runtime.RemoteObjectTypeObject, Preview: &runtime.ObjectPreview{Properties: properties}},
		{
			Type:    runtime.RemoteObjectTypeObject,
			Subtype: runtime.RemoteObjectSubtypeArray,
			Preview: &runtime.ObjectPreview{Properties: properties, Overflow: true},
		},
	}}
	const want = `a "b" true undefined {x: 1, y: 2} [1, 2, …]`
	if got := consoleText(call); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestExceptionText(t *testing.T) {
	for _, test := range []struct {
		thrown         *runtime.RemoteObject
		message, stack string
	}{
		{nil, "Uncaught", ""},
		{&runtime.RemoteObject{Type: runtime.RemoteObjectTypeString, Value: []byte(`"oops"`)}, "oops", ""},
		{
			&runtime.RemoteObject{Description: "Error: two\nlines\n    at f (a.js:1)\n    at g (a.js:2)"},
			"Error: two\nlines",
			"    at f (a.js:1)\n    at g (a.js:2)",
		},
	} {
		message, stack := exceptionText(&runtime.ExceptionDetails{Text: "Uncaught", Exception: test.thrown})
		if message != test.message || stack != test.stack {
			t.Errorf("got %q and %q, want %q and %q", message, stack, test.message, test.stack)
		}
	}
}

func TestWhichOfTheBrowsersMessagesAreLogged(t *testing.T) {
	for _, test := range []struct {
		entry log.Entry
		want  bool
	}{
		{log.Entry{Level: log.EntryLevelError, Text: "Failed to load resource"}, true},
		{log.Entry{Level: log.EntryLevelWarning, Text: "GL_INVALID_OPERATION: glDrawElements"}, true},
		{log.Entry{Level: log.EntryLevelWarning, Text: "GL Driver Message: GPU stall due to ReadPixels"}, false},
		{log.Entry{Level: log.EntryLevelVerbose, Text: "'message' handler took 160ms"}, false},
	} {
		if got := isGamesProblem(&test.entry); got != test.want {
			t.Errorf("%q: got %v", test.entry.Text, got)
		}
	}
}
