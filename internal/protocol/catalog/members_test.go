package catalog

import (
	"encoding/json"
	"reflect"
	"testing"
)

// FuzzMembers checks that Members reads what encoding/json does.
func FuzzMembers(f *testing.F) {
	seeds := []string{
		`{}`,
		` { } `,
		`{"a":1}`,
		`{ "a" : [1, {"b": "}\\"}] , "\u00e9\"": ",:" }`,
		`{"a":{},"a":null}`,
		`{"":""}`,
		`{"a":`,
		`[1]`,
		"{\"\xff\":1}",
	}
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		members, err := Members(text)

		var want map[string]json.RawMessage
		if json.Unmarshal(text, &want) != nil || want == nil {
			if len(members) > 0 && json.Valid(text) {
				t.Fatalf("got %q from what is no object", members)
			}
			return
		}
		got := map[string]json.RawMessage{}
		for _, m := range members {
			got[m.Name] = m.Value
		}
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("got %q and %v, want %q", got, err, want)
		}
	})
}
