package fork

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ebipilot/ebipilot/internal/protocol"
)

func TestWhichSetIsTried(t *testing.T) {
	newest := NewestMinor(Embedded())
	wantByVersion := map[string]string{"v2.7.10": "", "v2.8.1": "v2.8", "v2.99.0-alpha": newest, "v2.100.3": newest}
	for version, want := range wantByVersion {
		trial, err := TrialFor(Embedded(), version)
		check(t, err)
		got := ""
		if trial != nil {
			got = trial.Set.Minor
		}
		if got != want {
			t.Errorf("%s is tried with %q, want %q", version, got, want)
		}
	}
}

func TestThePatchesOfAnOlderReleaseAllowNoTrial(t *testing.T) {
	patches := fstest.MapFS{"v2.9/versions": {Data: []byte("v2.9.9\n")}, "v2.9/hooks.patch": {}}
	if trial, err := TrialFor(patches, "v2.10.0"); trial != nil || err != nil {
		t.Errorf("got %v and %v", trial, err)
	}
}

func TestEachOptionalPartIsAPackageThatIsPatched(t *testing.T) {
	trial, err := TrialFor(Embedded(), NewestMinor(Embedded()))
	check(t, err)
	if !slices.ContainsFunc(trial.Optional, func(part protocol.Part) bool { return part.Name == protocol.AudioPart }) {
		t.Errorf("%v lacks the part that the agent knows by name", trial.Optional)
	}
	for _, part := range trial.Optional {
		inPart := func(name string) bool { return path.Dir(name) == part.Name }
		isAddedTo := slices.ContainsFunc(slices.Collect(maps.Keys(trial.Set.Added)), inPart)
		isEdited := strings.Contains(string(trial.Set.Hooks), "+++ b/"+part.Name+"/")
		if part.Loss == "" || !isAddedTo && !isEdited {
			t.Errorf("%+v has no patches, or no loss", part)
		}
	}
}

// trialOf returns a trial and an engine that it fits. In the required package ui, and in each optional
// one, it makes two edits and adds a file.
func trialOf(optional []string) (*Trial, fstest.MapFS) {
	trial := &Trial{Set: testSet("v2.9")}
	engine := testEngine(nil)
	for _, dir := range append([]string{"ui"}, optional...) {
		for _, name := range []string{dir + "/a.go", dir + "/b.go"} {
			engine[name] = &fstest.MapFile{Data: []byte("one\ntwo\n")}
			trial.Set.Hooks = fmt.Appendf(trial.Set.Hooks, "--- %s\n+++ %[1]s\n@@ -1,2 +1,3 @@\n one\n+hook\n two\n", name)
		}
		trial.Set.Added[dir+"/pilot.go"] = []byte("added\n")
	}
	for _, dir := range optional {
		trial.Optional = append(trial.Optional, protocol.Part{Name: dir, Loss: "something"})
	}
	return trial, engine
}

// leftOutOf returns the names of the parts that a trial's result says that it lacks.
func leftOutOf(t *testing.T, changes Files) []string {
	t.Helper()
	dir := t.TempDir()
	check(t, changes.Write(dir))
	untested, err := ReadUntested(dir)
	check(t, err)
	var names []string
	for _, part := range untested.LeftOut {
		names = append(names, part.Name)
	}
	return names
}

func TestAnOptionalPartIsAppliedWholeOrListed(t *testing.T) {
	optional := []string{"audio", "text", "text/v2"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 40 {
		trial, engine := trialOf(optional)
		var want, without []string
		for _, dir := range optional {
			switch random.IntN(5) {
			case 0:
				engine[dir+"/b.go"].Data = []byte("changed\n")
			case 1:
				delete(engine, dir+"/a.go")
			case 2:
				without = append(without, dir)
			default:
				continue
			}
			want = append(want, dir)
		}
		changes, err := trial.Changes(engine, nil, without)
		check(t, err)
		if got := leftOutOf(t, changes); !slices.Equal(got, want) {
			t.Fatalf("%q are listed, want %q", got, want)
		}
		for _, dir := range append([]string{"ui"}, optional...) {
			for _, name := range []string{"a.go", "b.go", "pilot.go"} {
				if _, changed := changes[dir+"/"+name]; changed == slices.Contains(want, dir) {
					t.Fatalf("without %q, it is %t that %s/%s is changed", want, changed, dir, name)
				}
			}
		}
	}
}

func TestATrialFailsIfARequiredPartDoesNotFit(t *testing.T) {
	trial, engine := trialOf([]string{"audio"})
	engine["ui/b.go"].Data = []byte("changed\n")
	if _, err := trial.Changes(engine, nil, nil); err == nil || !strings.HasPrefix(err.Error(), "ui/b.go: ") {
		t.Errorf("got %v", err)
	}
}

func TestATrialListsAskHooksThatDoNotFit(t *testing.T) {
	trial, engine := trialOf(nil)
	delete(engine, "held.go")
	changes, err := trial.Changes(engine, nil, nil)
	check(t, err)
	if got := leftOutOf(t, changes); !slices.Equal(got, []string{protocol.ExplorePart}) {
		t.Errorf("got %q", got)
	}
}

func TestOnlyAPackageWithErrorsIsBlamed(t *testing.T) {
	trial, _ := trialOf([]string{"audio", "text", "text/v2"})
	const output = "# " + protocol.EngineModule + "/text/v2\nlayout.go:1:1: undefined: audio\n" +
		"# " + protocol.EngineModule + "/ui\nui.go:1:1: undefined: x"
	if got := trial.Blamed(output); !slices.Equal(got, []string{"text/v2"}) {
		t.Errorf("got %q", got)
	}
}
