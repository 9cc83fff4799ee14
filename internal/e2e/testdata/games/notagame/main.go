// Command notagame is a program without the engine.
package main

func main() {}
