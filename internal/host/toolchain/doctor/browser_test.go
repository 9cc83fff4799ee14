package doctor

import (
	"os"
	"strings"
	"testing"
)

func TestTheChosenBrowserMustExist(t *testing.T) {
	program, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv(EnvBrowser, program)
	if got, err := FindBrowser(); got != program || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	t.Setenv(EnvBrowser, program+".gone")
	if _, err := FindBrowser(); err == nil || !strings.Contains(err.Error(), EnvBrowser+" is ") {
		t.Errorf("a missing program gives %v", err)
	}
}
