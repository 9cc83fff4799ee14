package session

import (
	"path/filepath"
	"reflect"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/launch"
	"github.com/ebipilot/ebipilot/script"
)

func TestALaunchBlocksPathsStartAtItsScript(t *testing.T) {
	steps := &script.Script{Dir: "tests", Launch: &script.Launch{Target: "./game", Module: "..", Dir: "data"}}
	data := filepath.Join("tests", "data")
	for name, test := range map[string]struct{ given, want launch.Options }{
		"the block alone": {
			want: launch.Options{Target: "./game", Module: ".", Dir: data},
		},
		"another target starts at the current folder": {
			given: launch.Options{Target: "./other"},
			want:  launch.Options{Target: "./other", Dir: data},
		},
		"so does another folder": {
			given: launch.Options{Dir: "here"},
			want:  launch.Options{Target: "./game", Module: ".", Dir: "here"},
		},
	} {
		got := Options{Options: test.given}.ForScript(steps)
		if !reflect.DeepEqual(got.Options, test.want) || !got.inModuleRoot {
			t.Errorf("%s:\ngot  %+v\nwant %+v", name, got, test.want)
		}
	}
	if got := (Options{}).ForScript(&script.Script{Dir: "tests"}); got.inModuleRoot || got.Module != "" {
		t.Errorf("a script with no launch block has changed the options to %+v", got)
	}
}
