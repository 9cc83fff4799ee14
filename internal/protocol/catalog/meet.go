package catalog

// Meet makes a game that is in lockstep report between two ticks, and wait for the other runs.
type Meet struct {
	Returns[struct{}]
	// Stop is a trace.Stop.
	Stop string `json:"stop"`
}

func init() {
	Declare(Spec[Meet, struct{}]{
		Doc:    Doc{Name: "ebipilot.meet"},
		Traits: Traits{Private: true},
	})
}
