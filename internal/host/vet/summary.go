package vet

// This file has what is kept of a package's code. The fields are exported, as go vet stores facts with encoding/gob.

// summary describes one package.
type summary struct {
	Path      string
	Functions []*function
	// Types has the methods of each type that the package puts in an interface.
	Types []methodSet
}

// function describes a function, a method or a function literal.
type function struct {
	// ID is unique in the program. Name is for messages.
	ID, Name string
	// IsEntry is set if the function runs without being called by the module's code.
	IsEntry bool
	// EndsGame is set if the function never lets the game go on.
	EndsGame bool
	// Uses has every function that this one names, whether or not it calls it.
	Uses        []string
	Conversions []conversion
	// RunsGame is set if the function hands a game to the engine. Games has its type, where that is plain to see.
	RunsGame bool
	Games    []string

	Calls  []call
	Sites  []site
	Writes []write

	// Answer is what the function's results depend on.
	Answer guard
	// Results is where its results come from.
	Results origin
}

// conversion says that a value of one type is used as an interface.
type conversion struct{ From, To string }

// methodSet has the methods of a type that is not an interface.
type methodSet struct {
	Type    string
	Methods []method
}

// method is one of a methodSet.
type method struct {
	// Key is its name and signature, and ID is the function's.
	Key, ID string
}

// position is a place in a file.
type position struct {
	File         string
	Line, Column int
}

// call is a call that may lead to the module's code.
type call struct {
	At position
	// Callee is the ID of the function. For a call through an interface, it is the Key of the method.
	Callee    string
	Interface string
	Guard     guard
	Fate      fate
	// Args starts with the receiver, if there is one.
	Args []argument
	// Silenced is set if a comment says to ignore the call.
	Silenced bool
}

// argument is what a call passes.
type argument struct {
	Root root
	// Origin is empty unless the value is plainly a file's name or its contents.
	Origin origin
}

// site is a place that is a mistake if it is reached in a certain way.
type site struct {
	Check Check
	At    position
	// What is the function that is called there, or the variable that is changed.
	What  string
	Guard guard
	Fate  fate
	// Root and Place are those of a variable that is changed.
	Root  root
	Place place
	// Origin is that of the data which is decoded, or of a seed.
	Origin origin
	// InEveryFrame is set if the site is harmless unless it is reached in every frame.
	InEveryFrame bool
}

// place names a variable by its declaration, so that a field is one place in all the values of its
// struct. It has the field or package variable itself, and then each one that it lies within. An element
// of a list or map has the place of the whole. It is empty if the variable has no such name.
type place []string

// write is a store to a place.
type write struct {
	Place place
	// Steps is set if the new value is the old one plus or minus something.
	Steps bool
	// SetsFlag is set if it is true or false.
	SetsFlag bool
	Guard    guard
}

// root is the variable through which a value is reached: a parameter's index, or one of the constants.
type root int

const (
	// rootUnknown is for a local variable, or the result of a call.
	rootUnknown root = -1
	rootGlobal  root = -2
)

// fate is what becomes of a call's result. A later one outweighs an earlier one.
type fate uint8

const (
	// dropped is for a result that is gone when the caller returns.
	dropped fate = iota
	returned
	// kept is for a result that is stored, or may be.
	kept
)

// guard describes the conditions under which a piece of code runs. The zero value is for code that always does.
type guard struct {
	Conditional bool
	// Rare is set if the conditions may hold only now and then, as far as the function itself shows.
	Rare bool
	// Periodic is set if they may pick out some frames by their number.
	Periodic bool
	// Reads has the places that the conditions read. Equates has those that they test for one exact number.
	Reads, Equates []string
	// Calls has the functions whose results they use.
	Calls []string
}

// origin describes where a value comes from.
type origin struct {
	// Files has the names of image files, from constants and go:embed directives.
	Files []string
	// Crypto is set if it comes from crypto/rand.
	Crypto bool
	// Params has the indices of parameters, and Calls the functions whose results it comes from.
	Params []int
	Calls  []string
}
