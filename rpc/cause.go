package rpc

// CauseKind says in which way a game stopped.
type CauseKind string

// The ways in which a game stops.
const (
	// CausePanic is a panic, a fatal error of the Go runtime, or a signal that the runtime
	// reports with a traceback, such as SIGSEGV inside C.
	CausePanic CauseKind = "panic"
	// CauseStall is a game that makes no progress.
	CauseStall CauseKind = "stall"
	// CauseRace is a data race, in a game built with the race detector.
	CauseRace CauseKind = "race"
	// CauseError is an error that RunGame returned.
	CauseError CauseKind = "error"
	// CauseQuit is RunGame returning nil.
	CauseQuit CauseKind = "quit"
	// CauseExit is a process that ended while RunGame had not, as by log.Fatal or SIGKILL.
	CauseExit CauseKind = "exit"
	// CauseException is a JavaScript exception that nothing in a browser's page has caught.
	CauseException CauseKind = "exception"
	// CauseContextLost is a browser taking the game's WebGL context away.
	CauseContextLost CauseKind = "context_lost"
	// CauseTabCrash is the end of the browser's process that had the game's page, as when it runs out of memory.
	CauseTabCrash CauseKind = "tab_crash"
)

// Cause is why a game stopped, for programs to act on. An [Error]'s Message says the
// same to people, and its wording may change.
type Cause struct {
	Kind CauseKind `json:"kind"`
	// Message is the game's own words: the panic's value or the signal, RunGame's error,
	// or for [CauseExit] the last line that it printed.
	Message string `json:"message,omitempty"`
	// Callback is the method that panicked or has not returned, such as "Update".
	Callback string `json:"callback,omitempty"`
	// Stack is the traceback of the goroutine at fault, or the race detector's report.
	Stack string `json:"stack,omitempty"`
	// Place is the innermost line of the game's own code in Stack, as "file.go:12".
	Place string `json:"place,omitempty"`
	// Status is how the process ended, such as "exit status 2". It is empty while the process lives.
	Status string `json:"status,omitempty"`
	// Tick is the last tick that was started.
	Tick int64 `json:"tick,omitempty"`
}
