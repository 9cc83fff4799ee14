// Package goldens looks after a project's goldens without playing: it lists, accepts and rejects
// those that failed checks have left pending, and finds those that nothing uses.
package goldens
