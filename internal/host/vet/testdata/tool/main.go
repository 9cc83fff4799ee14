// Command tool is no game.
package main

func main() {}
