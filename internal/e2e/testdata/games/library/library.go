// Package library is a package that cannot be launched, with a variable for the tests to read.
package library

var plays int

// Play counts its calls.
func Play() int {
	plays++
	return plays
}
