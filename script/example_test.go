package script_test

import (
	"fmt"

	"github.com/ebipilot/ebipilot/script"
)

func ExampleParse() {
	_, err := script.Parse("menu.pilot.json", []byte(`{"commands": [
  {"input": {"key": "Spcae"}}, // All of it is checked before any step runs.
]}`))
	fmt.Println(err)
	// Output: menu.pilot.json:2:21: unknown key "Spcae"; did you mean "Space"?
}
