// Package library is not a program.
package library

var plays int

// Play counts its calls.
func Play() int {
	plays++
	return plays
}
