package testkit

import (
	"errors"
	"testing"

	"github.com/ebipilot/ebipilot/internal/host/evidence"
)

func TestTheFirstErrorHeadsAReport(t *testing.T) {
	var calls callLog
	for _, err := range []error{nil, errors.New("the cause"), errors.New("its effect"), nil} {
		calls.add(evidence.Step{}, err)
	}
	if got := calls.firstError.Message; got != "the cause" {
		t.Errorf("the report would be headed %q", got)
	}
}
