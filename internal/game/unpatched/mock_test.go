package unpatched

import (
	"errors"
	"fmt"
	"testing"

	"github.com/ebipilot/ebipilot/internal/game/wrappers"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
)

func TestAMockTellsTerminationFromFailure(t *testing.T) {
	m := NewMock(wrappers.NewNumbering(nil, nil))
	termination := fmt.Errorf("quit: %w", errors.New("regular termination"))
	if ended, err := m.Tick(&virtual.Snapshot{}, func() error { return termination }); !ended || err != nil {
		t.Errorf("a termination gave %v, %v", ended, err)
	}
	failure := errors.New("no level")
	if ended, err := m.Tick(&virtual.Snapshot{}, func() error { return failure }); ended || !errors.Is(err, failure) {
		t.Errorf("a failure gave %v, %v", ended, err)
	}
}
