package golden

import (
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/rpc"
)

func TestAMismatchSaysIfTheRandomStreamHasMoved(t *testing.T) {
	const (
		moved    = "drawn was 40 for the golden, and is 41 now"
		reseeded = "made with seed 1, and this game has seed 2"
	)
	made := &Stream{Seed: 1, Drawn: 40}
	tests := []struct {
		was  *Stream
		now  *Stream
		want string
	}{
		{was: made, now: &Stream{Seed: 1, Drawn: 41}, want: moved},
		{was: made, now: &Stream{Seed: 2, Drawn: 40}, want: reseeded},
		{was: made, now: made},
		{was: made, now: nil},
		{was: nil, now: made},
		{was: &Stream{Seed: 1}, now: &Stream{Seed: 2}},
	}
	for _, test := range tests {
		params := rpc.Golden{Name: "g", Dir: t.TempDir(), Results: t.TempDir(), Update: true}
		if _, err := Check(params, screen(), Origin{Stream: test.was}); err != nil {
			t.Fatal(err)
		}
		params.Update = false
		if _, err := Check(params, screen(), Origin{Stream: test.now}); err != nil {
			t.Errorf("the same picture fails: %v", err)
		}
		_, err := Check(params, changed(3, 2, green, 9), Origin{Stream: test.now})
		wantError(t, err, rpc.KindExpectation, test.want)
		hasNote := strings.Contains(err.Error(), "stream has moved") || strings.Contains(err.Error(), "with seed")
		if hasNote != (test.want != "") {
			t.Errorf("from %+v to %+v: %v", test.was, test.now, err)
		}
	}
}
