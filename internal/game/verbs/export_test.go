package verbs

import "github.com/ebipilot/ebipilot/internal/protocol/catalog"

// HasHandler reports whether the dispatcher can answer a verb.
func HasHandler(verb *catalog.Verb) bool { return handlerOf(verb) != nil }

// HasChange reports whether a verb was registered with onRecorded.
func HasChange(verb *catalog.Verb) bool { return replays[verb] != nil }
