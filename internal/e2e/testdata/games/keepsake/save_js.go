package main

import "syscall/js"

const stride = 2

func save(text string) error {
	js.Global().Get("localStorage").Call("setItem", "count", text)
	return nil
}

func load() string { return js.Global().Get("localStorage").Call("getItem", "count").String() }
