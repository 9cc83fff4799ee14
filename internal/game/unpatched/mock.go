package unpatched

import (
	"errors"

	"github.com/ebipilot/ebipilot/internal/game/wrappers"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
)

// terminationText is the message of ebiten.Termination, which the oldest engines do not export.
const terminationText = "regular termination"

// Mock is the virtual.MockEngine of a test on the stock engine. Only the wrappers see its input.
type Mock struct {
	input *wrappers.Input
}

// NewMock returns a mock with nothing pressed.
func NewMock(numbering *wrappers.Numbering) *Mock { return &Mock{input: numbering.AtRest()} }

// Enter makes the wrappers report this mock's input.
func (m *Mock) Enter() { wrappers.Show(m.input) }

// Tick calls update with some input.
func (m *Mock) Tick(input *virtual.Snapshot, update func() error) (ended bool, err error) {
	m.input = m.input.Next(input)
	m.Enter()
	err = update()
	if isTermination(err) {
		return true, nil
	}
	return false, err
}

func isTermination(err error) bool {
	for ; err != nil; err = errors.Unwrap(err) {
		if err.Error() == terminationText {
			return true
		}
	}
	return false
}
