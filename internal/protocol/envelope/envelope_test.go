package envelope

import (
	"encoding/json"
	"errors"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/wire"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// currentTick is the tick of the game that these tests pretend to be.
const currentTick = 42

func answer(method, params string, adapt Adapter, handle Handler) (json.RawMessage, *wire.Error) {
	call := wire.Call{Method: method, Params: json.RawMessage(params)}
	return Answer(call, adapt, func() int64 { return currentTick }, handle)
}

// checkError compares an error's code, and the rpc.Error in its data, with those wanted.
func checkError(t *testing.T, got *wire.Error, code int, want rpc.Error) {
	t.Helper()
	if got == nil {
		t.Fatalf("got no error, want %+v", want)
	}
	var detail rpc.Error
	if err := json.Unmarshal(got.Data, &detail); err != nil {
		t.Fatal(err)
	}
	sameDetail := detail.Kind == want.Kind && detail.Message == want.Message && detail.Tick == want.Tick
	if got.Code != code || got.Message != want.Message || !sameDetail {
		t.Errorf("got code %d with %.200s, want code %d with %+.200v", got.Code, got.Data, code, want)
	}
}

func TestTheCommonFieldsAreTakenOutOfTheParams(t *testing.T) {
	step := catalog.Of(rpc.Step{})
	params := rpc.Step{Ticks: 3}
	tests := map[string]Request{
		`{"ticks":3}`: {Verb: step, Params: params, Deadline: rpc.DefaultDeadline},
		`{"deadline":"2s","ticks":3,"no_record":true}`: {
			Verb:     step,
			Params:   params,
			Deadline: 2 * time.Second,
			NoRecord: true,
		},
	}
	for object, want := range tests {
		var got Request
		result, err := answer("step", object, nil, func(r Request) (any, error) {
			got = r
			return "a < b", nil
		})
		if err != nil || string(result) != `"a < b"` || got != want {
			t.Errorf("%s: handled %+v, and answered %s and %v", object, got, result, err)
		}
	}
}

func TestAnAdapterRunsBeforeTheParamsAreChecked(t *testing.T) {
	dropOld := func(_ *catalog.Verb, members []catalog.Member) []catalog.Member {
		Take(&members, "old")
		return members
	}
	succeed := func(Request) (any, error) { return true, nil }
	if _, err := answer("step", `{"old":1}`, dropOld, succeed); err != nil {
		t.Error(err.Message)
	}
}

func TestABadCallNeverReachesTheHandler(t *testing.T) {
	handle := func(r Request) (any, error) {
		t.Errorf("%+v was handled", r)
		return true, nil
	}
	_, err := answer("screnshot", `{}`, nil, handle)
	message := `unknown method "screnshot"; did you mean "screenshot"?`
	checkError(t, err, wire.CodeMethodNotFound, rpc.Error{Kind: rpc.KindUsage, Message: message, Tick: currentTick})

	tests := map[string]string{
		`[1]`:               "params must be an object",
		`{"ticks":"x"}`:     `ticks must be a whole number, not "x"`,
		`{"deadline":5}`:    `deadline must be a positive duration, such as "30s", not 5`,
		`{"deadline":"0s"}`: `deadline must be a positive duration, such as "30s", not "0s"`,
		`{"no_record":1}`:   "no_record must be true or false, not 1",
	}
	for params, message := range tests {
		_, err := answer("step", params, nil, handle)
		checkError(t, err, wire.CodeInvalidParams, rpc.Error{Kind: rpc.KindUsage, Message: message, Tick: currentTick})
	}
}

func TestAHandlersErrorGetsAKindAndATick(t *testing.T) {
	long := strings.Repeat("x", words.MaxMessage)
	tests := map[string]struct {
		err  error
		want rpc.Error
	}{
		"a plain error": {
			err:  errors.New("no"),
			want: rpc.Error{Kind: rpc.KindRefused, Message: "no", Tick: currentTick},
		},
		"an error that has both": {
			err:  &rpc.Error{Kind: rpc.KindTimeout, Message: "late", Tick: 7},
			want: rpc.Error{Kind: rpc.KindTimeout, Message: "late", Tick: 7},
		},
		"too long a message": {
			err:  errors.New(long + "y"),
			want: rpc.Error{Kind: rpc.KindRefused, Message: long + "…", Tick: currentTick},
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			_, err := answer("step", ``, nil, func(Request) (any, error) { return nil, test.err })
			checkError(t, err, wire.CodeFailed, test.want)
		})
	}
}

func TestAResultThatCannotBeEncodedIsAnError(t *testing.T) {
	result, err := answer("step", ``, nil, func(Request) (any, error) { return math.NaN(), nil })
	if result != nil || err == nil || err.Code != wire.CodeFailed {
		t.Errorf("got %s and %+v", result, err)
	}
}
