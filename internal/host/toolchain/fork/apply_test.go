package fork

import (
	"testing"
	"testing/fstest"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestHooksFindMovedCodeAndRefuseChangedCode(t *testing.T) {
	set := &Set{Hooks: []byte("--- a.go\n+++ a.go\n@@ -5,2 +5,3 @@\n one\n+hook\n two\n")}
	tests := []struct {
		name   string
		source string
		// want is empty if the hook must be refused.
		want string
	}{
		{
			name:   "moved",
			source: "one\ntwo\n",
			want:   "one\nhook\ntwo\n",
		},
		{
			name:   "Windows line ends",
			source: "one\r\ntwo\r\n",
			want:   "one\nhook\ntwo\n",
		},
		{
			name:   "the nearer of two places",
			source: "one\ntwo\n\n\n\none\ntwo\nend\n",
			want:   "one\ntwo\n\n\n\none\nhook\ntwo\nend\n",
		},
		{
			name:   "changed",
			source: "one\nother\ntwo\n",
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			engine := fstest.MapFS{"a.go": {Data: []byte(test.source)}}
			changes, err := set.Changes(engine, nil)
			if wantError := test.want == ""; (err != nil) != wantError {
				t.Errorf("got the error %v", err)
			}
			if got := string(changes["a.go"]); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}
