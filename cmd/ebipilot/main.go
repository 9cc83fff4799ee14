// Command ebipilot plays Ebitengine games from a shell or a script.
package main

import (
	"os"

	"github.com/ebipilot/ebipilot/internal/frontend/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:])) }
