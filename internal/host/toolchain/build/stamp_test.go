package build

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/ebipilot/ebipilot/rpc"
)

func TestCheckUnchanged(t *testing.T) {
	const launched = "the first build"
	const replaced = `replaced since the launch; "reload" runs the new one`
	game := Program{Stamp: stampOf([]byte(launched))}
	tests := []struct {
		name    string
		program Program
		// contents is what the file holds at the check. If it is empty, the file is gone.
		contents string
		// refusal is a part of the error that is wanted, if one is.
		refusal string
	}{
		{name: "a game written again with the same bytes", program: game, contents: launched},
		{name: "a replaced game", program: game, contents: "the other build", refusal: replaced},
		{name: "a removed game", program: game, refusal: "removed since the launch"},
		{name: "a built package", program: Program{Built: true}, contents: launched},
		{name: "a removed package", program: Program{Built: true}, refusal: "removed from the cache"},
		{name: "a wrapper", program: Program{Wrapper: true}, contents: "another script"},
		{name: "a removed wrapper", program: Program{Wrapper: true}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			program := test.program
			program.Executable = filepath.Join(t.TempDir(), "game")
			if test.contents != "" {
				check(t, os.WriteFile(program.Executable, []byte(test.contents), 0o700))
			}
			err := program.CheckUnchanged()
			if test.refusal == "" {
				check(t, err)
				return
			}
			checkError(t, err, rpc.KindRefused, test.refusal)
		})
	}
}
