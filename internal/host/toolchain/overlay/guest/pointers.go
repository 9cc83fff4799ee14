package main

import (
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"unsafe"

	"github.com/ebipilot/ebipilot/state"
)

type point struct{ X, Y int }

type pointers struct{ all []unsafe.Pointer }

func (p *pointers) describe() string {
	path, err := state.ParsePath("all")
	check(err)
	text, err := path.JSON(p)
	check(err)
	return string(text)
}

// playPointers reads through pointers that package reflect has handed out in each of its ways, and
// one that it has not. Then it counts new pointers that are taken for freed ones at the same address.
func playPointers() {
	newPoint := func() reflect.Value { return reflect.ValueOf(&point{X: 1, Y: 2}) }
	withField := newPoint()
	known := &pointers{all: []unsafe.Pointer{
		withField.UnsafePointer(),
		unsafe.Pointer(newPoint().Pointer()),
		unsafe.Pointer(newPoint().Elem().UnsafeAddr()),
		unsafe.Pointer(&point{X: 1, Y: 2}),
	}}
	_ = withField.Elem().Field(0).UnsafeAddr()
	fmt.Println(known.describe())

	for range 5000 {
		_ = reflect.New(reflect.TypeFor[point]()).UnsafePointer()
	}
	runtime.GC()
	unknown := &pointers{}
	for range 500 {
		unknown.all = append(unknown.all, unsafe.Pointer(new([2]float64)))
	}
	fmt.Println("mistaken", strings.Count(unknown.describe(), "X"))
}
