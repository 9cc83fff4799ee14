// Package library is not a program.
package library

var plays int

// Play counts.
func Play() { plays++ }
