package testkit

import (
	"errors"
	"testing"

	"github.com/ebipilot/ebipilot/internal/host/evidence"
	"github.com/ebipilot/ebipilot/rpc"
)

func TestTheFirstErrorHeadsAReport(t *testing.T) {
	var calls callLog
	mismatch := &rpc.Error{Difference: &rpc.Difference{}}
	for _, err := range []error{nil, errors.New("the cause"), errors.New("its effect"), mismatch, nil} {
		calls.add(evidence.Step{}, err)
	}
	if got := calls.firstError.Message; got != "the cause" {
		t.Errorf("the report would be headed %q", got)
	}
	if len(calls.laterGoldens) != 1 || calls.laterGoldens[0] != mismatch {
		t.Errorf("the later goldens are %v", calls.laterGoldens)
	}
}
