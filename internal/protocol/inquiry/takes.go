package inquiry

import (
	"fmt"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
)

// Takes asks which calls have used the game's random streams since the start of the subject's TakesAt.
type Takes struct{ catalog.Returns[TakesResult] }

// TakesResult has the takers in the order of their first takes.
type TakesResult struct {
	Takers []Taker `json:"takers"`
}

// Taker is a stack of the game's calls that takes random numbers, or ranges over a map.
type Taker struct {
	rpc.CallSite
	Count int `json:"count"`
}

// Key is the same for one taker in all processes of one program. It starts with the key of the stack's inner part.
func (t Taker) Key() string {
	var key strings.Builder
	for _, frame := range t.Stack {
		fmt.Fprintf(&key, "%s:%d;", frame.Function, frame.Line)
	}
	return key.String()
}

func init() {
	catalog.Declare(catalog.Spec[Takes, TakesResult]{
		Doc:    catalog.Doc{Name: "ebipilot.takes"},
		Traits: catalog.Traits{Private: true},
	})
}
