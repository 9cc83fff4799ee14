package globals

import (
	"os/exec"
	"path/filepath"
	"testing"
)

func TestProgramReadsItsOwnConstants(t *testing.T) {
	program := filepath.Join(t.TempDir(), "constants.exe")
	build := exec.Command("go", "build", "-buildvcs=false", "-o", program, "./testdata/constants")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	out, err := exec.Command(program).CombinedOutput()
	const want = `0 {"stage":1} -1 10 18446744073709551615 map[Mode:playing main.stage:cave]`
	if err != nil || string(out) != want {
		t.Errorf("got  %s, %v\nwant %s", out, err, want)
	}
}

func TestUnescapeSymbol(t *testing.T) {
	names := map[string]string{
		"a.com/game%2ev2%2e1.Mode": "a.com/game.v2.1.Mode",
		"main.Mode":                "main.Mode",
		"a%zz%":                    "a%zz%",
	}
	for name, want := range names {
		if got := unescapeSymbol(name); got != want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}
