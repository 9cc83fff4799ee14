//go:build !js

package main

import "os"

const stride = 1

func save(text string) error { return os.WriteFile("count.txt", []byte(text), 0o600) }

func load() string {
	text, _ := os.ReadFile("count.txt")
	return string(text)
}
