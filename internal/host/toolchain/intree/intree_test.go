package intree

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/project"
	"github.com/ebipilot/ebipilot/internal/protocol"
)

const (
	plainGoMod    = "module game\n\ngo 1.22\n\nrequire " + protocol.EngineModule + " v2.9.0\n"
	ownEngineLine = "\nreplace " + protocol.EngineModule + " v2.9.0 => ../engine\n"
	ownAgentLines = "\nrequire " + protocol.Module + " v0.3.0\n\nreplace " + protocol.Module + " => ../ebipilot\n"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func patchedGoMod(t *testing.T, original string, withAgent bool) string {
	t.Helper()
	patched, err := addFork(original, DefaultDir, withAgent)
	check(t, err)
	return patched
}

func undoneGoMod(t *testing.T, current, original string) string {
	t.Helper()
	files, err := modFiles{goMod: current}.withoutFork(&fork.Manifest{GoMod: original}, DefaultDir)
	check(t, err)
	return files.goMod
}

func TestAddForkReplacesTheEngineAndAddsTheAgent(t *testing.T) {
	got := patchedGoMod(t, plainGoMod+ownEngineLine, true)
	for _, want := range []string{
		protocol.EngineModule + " => ./third_party/ebiten\n",
		protocol.Module + " => ./third_party/ebiten/ebipilot\n",
		protocol.Module + " v0.0.0 // indirect\n",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in\n%s", want, got)
		}
	}
	if strings.Contains(got, "../engine") {
		t.Errorf("the earlier replacement is still in\n%s", got)
	}
}

func TestUndoRestoresAnUntouchedGoModToTheByte(t *testing.T) {
	// The go command would not format a file like this, so only the manifest can bring it back.
	original := strings.ReplaceAll(plainGoMod, "\n", "  \r\n")
	for _, withAgent := range []bool{true, false} {
		patched := patchedGoMod(t, original, withAgent)
		for _, current := range []string{patched, strings.ReplaceAll(patched, "\n", "\r\n")} {
			if got := undoneGoMod(t, current, original); got != original {
				t.Errorf("%q became %q", current, got)
			}
		}
	}
}

func TestUndoKeepsLaterEditsToGoMod(t *testing.T) {
	tests := []struct {
		name, original string
		withAgent      bool
	}{
		{name: "a plain module", original: plainGoMod, withAgent: true},
		{name: "its own engine", original: plainGoMod + ownEngineLine, withAgent: true},
		{name: "its own ebipilot", original: plainGoMod + ownAgentLines},
	}
	edit := strings.NewReplacer("go 1.22", "go 1.24").Replace
	for _, test := range tests {
		current := edit(patchedGoMod(t, test.original, test.withAgent))
		got := undoneGoMod(t, current, test.original)
		if want := edit(test.original); got != want {
			t.Errorf("%s: got\n%s\nwant\n%s", test.name, got, want)
		}
	}
}

func TestMergeSums(t *testing.T) {
	tests := []struct {
		name              string
		current, original *string
		want              string
	}{
		{name: "a line was dropped", current: new("b\n"), original: new("b\r\na\r\n"), want: "b\r\na\r\n"},
		{name: "a line was added", current: new("b\nc\n"), original: new("a\nc\n"), want: "a\nb\nc\n"},
		{name: "the file was removed", original: new("a\n"), want: "a\n"},
		{name: "the file was added", current: new("a\n"), want: "a\n"},
	}
	for _, test := range tests {
		if got := *mergeSums(test.current, test.original); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestOnlyChangesToCodeCountAsEdits(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "fork")
	manifest := &fork.Manifest{Contents: contentsHash(fork.Files{"run.go": []byte("package ebiten\n")})}

	check(t, replaceFolder(dir, fork.Files{"run.go": []byte("package ebiten\r\n"), "notes.txt": nil}))
	check(t, checkUnedited(dir, manifest))
	check(t, replaceFolder(dir, fork.Files{"run.go": []byte("package edited\n")}))
	if checkUnedited(dir, manifest) == nil {
		t.Error("an edit was not noticed")
	}
}

func TestTheUsersOwnFilesAreLeftAlone(t *testing.T) {
	m := &module{Project: &project.Project{Root: t.TempDir()}}
	files := fork.Files{"third_party/theirs/a.go": nil, "third_party/deep/ebiten/run.go": nil}
	check(t, files.Write(m.Root))
	thirdParty := filepath.Join(m.Root, "third_party")

	_, err := m.destination(filepath.Join(thirdParty, "theirs"), true)
	if err == nil || !strings.Contains(err.Error(), "ebipilot did not write") {
		t.Errorf("a folder of the user's as the destination gave %v", err)
	}

	check(t, m.removeFork(filepath.Join(thirdParty, "deep", "ebiten")))
	left, err := os.ReadDir(thirdParty)
	check(t, err)
	if len(left) != 1 || left[0].Name() != "theirs" {
		t.Errorf("removing the fork left %v", left)
	}
}
