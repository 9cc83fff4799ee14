//go:build !js

package page

import "time"

// Find returns nil, as only a program for js/wasm is in a page.
func Find() Script { return nil }

// OffsetAt returns how many seconds the local time zone is ahead of UTC at some time.
func OffsetAt(when time.Time) int {
	_, offset := when.Local().Zone()
	return offset
}
