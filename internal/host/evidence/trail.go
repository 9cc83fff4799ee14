package evidence

import (
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	// keptSteps is how many of the latest steps are sure to be kept.
	keptSteps = 200
	// answerRunes is how much of a step's answer is kept.
	answerRunes = 300
)

// Step is something that a test did to its game.
type Step struct {
	// Place is where it is written, as file:line.
	Place string
	Call  rpc.Params
	// Tick is the game's afterwards, and Said the answer.
	Tick   int64
	Said   string
	Failed bool
}

// Trail is a test's latest steps.
type Trail struct {
	Steps []Step
	// Earlier counts those before them.
	Earlier int
	// Failure, if set, is the error of the step that has failed the test.
	Failure *rpc.Error
}

// Add notes a step.
func (t *Trail) Add(s Step) {
	if len(t.Steps) == 2*keptSteps {
		t.Steps = append(t.Steps[:0], t.Steps[keptSteps:]...)
		t.Earlier += keptSteps
	}
	s.Said = words.Clip(s.Said, answerRunes)
	t.Steps = append(t.Steps, s)
}
